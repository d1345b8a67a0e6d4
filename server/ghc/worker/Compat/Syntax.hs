{-# LANGUAGE CPP #-}
{-# OPTIONS_GHC -Wno-unused-imports #-}

-- | Source syntax, and what is in scope in it.
module Compat.Syntax
  ( hpm_module, SourceText (..), InteractiveContext (..), InteractiveImport (..), emptyInteractiveContext, mkHsDictLet, zonkTopLExpr
  , unplaced, spanOf, annotated, constrained, typeName
  , inScope, withScope, ownNames, spelledAs, elementName
  ) where

import GHC.Hs
import GHC.Plugins
import GHC.Types.Avail (AvailInfo)
#if MIN_VERSION_ghc(9,2,0)
import GHC.Runtime.Context
import GHC.Types.SourceText (SourceText (..))
#endif
#if MIN_VERSION_ghc(9,4,0)
import GHC.Runtime.Eval.Types (IcGlobalRdrEnv (..))
#endif
#if MIN_VERSION_ghc(9,8,0)
import GHC.Rename.Names (gresFromAvails)
import GHC.Tc.Zonk.Type (zonkTopLExpr)
#else
import GHC.Tc.Utils.Zonk (zonkTopLExpr)
#endif

#if MIN_VERSION_ghc(9,10,0)
unplaced :: NoAnn note => a -> LocatedAn note a
#elif MIN_VERSION_ghc(9,2,0)
unplaced :: a -> LocatedAn note a
#else
unplaced :: a -> Located a
#endif

spanOf :: LHsDecl GhcPs -> SrcSpan
annotated :: LHsExpr GhcPs -> LHsType GhcPs -> LHsExpr GhcPs
typeName :: RdrName -> LHsType GhcPs
#if MIN_VERSION_ghc(9,2,0)
unplaced = noLocA
spanOf = getLocA
annotated expr ty = noLocA (ExprWithTySig noAnn (nlHsPar expr) (hsTypeToHsSigWcType ty))
typeName = noLocA . HsTyVar noAnn NotPromoted . noLocA
#else
unplaced = noLoc
spanOf = getLoc
annotated expr ty = noLoc (ExprWithTySig noExtField (nlHsPar expr) (mkLHsSigWcType ty))
typeName = nlHsTyVar
#endif

constrained :: LHsType GhcPs -> LHsType GhcPs -> LHsType GhcPs
#if MIN_VERSION_ghc(9,2,0) && !MIN_VERSION_ghc(9,4,0)
constrained constraint = unplaced . HsQualTy noExtField (Just (unplaced [constraint]))
#else
constrained constraint = unplaced . HsQualTy noExtField (unplaced [constraint])
#endif

inScope :: InteractiveContext -> GlobalRdrEnv
withScope :: GlobalRdrEnv -> InteractiveContext -> InteractiveContext
#if MIN_VERSION_ghc(9,4,0)
inScope = icReaderEnv
withScope names context = context {ic_gre_cache = IcGlobalRdrEnv names emptyGlobalRdrEnv}
#else
inScope = ic_rn_gbl_env
withScope names context = context {ic_rn_gbl_env = names}
#endif

-- | As the module that defines them sees them.
ownNames :: HscEnv -> [AvailInfo] -> GlobalRdrEnv

-- | Record fields are among the variables.
spelledAs :: GlobalRdrEnv -> OccName -> [GlobalRdrElt]
#if MIN_VERSION_ghc(9,8,0)
ownNames env = mkGlobalRdrEnv . gresFromAvails env Nothing
spelledAs names text = lookupGRE names (LookupOccName text (if isVarOcc text then RelevantGREsFOS WantBoth else SameNameSpace))
#else
ownNames _ = mkGlobalRdrEnv . gresFromAvails Nothing
spelledAs = lookupGlobalRdrEnv
#endif

elementName :: GlobalRdrElt -> Name
#if MIN_VERSION_ghc(9,2,0) && !MIN_VERSION_ghc(9,8,0)
elementName = greMangledName
#else
elementName = gre_name
#endif
