{-# LANGUAGE CPP, PatternSynonyms #-}
{-# OPTIONS_GHC -Wno-unused-imports #-}

-- | Core, types and names.
module Compat.Core
  ( pattern Alt, pattern HpcTick, TyThing (..), eqType, isCallStackPred, lookupTypeEnv, mkBuiltinUnique
  , expandSynonym, normalised, fieldLabel, selectorName, variableName, distinctName, exportedNames
  , firstBreakpoint, breakpointSpan
  ) where

import GHC.Arr ((!))
import GHC.ByteCode.Types (ModBreaks (..))
import GHC.Core.FamInstEnv (FamInstEnvs, normaliseType)
import GHC.Core.Predicate
import GHC.Plugins
import GHC.Tc.Utils.TcType
import GHC.Types.Avail
import GHC.Types.FieldLabel
import GHC.Types.Unique
#if MIN_VERSION_ghc(9,2,0)
import GHC.Builtin.Uniques (mkBuiltinUnique)
import GHC.Types.Tickish
import GHC.Types.TyThing (TyThing (..))
import GHC.Types.TypeEnv (lookupTypeEnv)
import GHC.Unit.Module.ModGuts (ModGuts (..))
#endif
#if MIN_VERSION_ghc(9,4,0)
import GHC.Core.Reduction (reductionReducedType)
#endif
#if MIN_VERSION_ghc(9,6,0)
import GHC.Core.TyCo.Compare (eqType)
import Language.Haskell.Syntax.Basic (field_label)
#endif

#if !MIN_VERSION_ghc(9,2,0)
pattern Alt :: AltCon -> [Var] -> CoreExpr -> CoreAlt
pattern Alt test binders body = (test, binders, body)
{-# COMPLETE Alt #-}
#endif

firstBreakpoint :: CoreExpr -> Maybe Int
firstBreakpoint (Tick Breakpoint {breakpointId = it} _) = Just it
firstBreakpoint (Cast inner _) = firstBreakpoint inner
firstBreakpoint _ = Nothing

breakpointSpan :: ModGuts -> Int -> SrcSpan
breakpointSpan guts it = maybe noSrcSpan ((! it) . modBreaks_locs) (mg_modBreaks guts)

expandSynonym :: Type -> Maybe Type
#if MIN_VERSION_ghc(9,6,0)
expandSynonym = coreView
#else
expandSynonym = tcView
#endif

-- | With its type families reduced.
normalised :: FamInstEnvs -> Type -> Type
#if MIN_VERSION_ghc(9,4,0)
normalised families = reductionReducedType . normaliseType families Nominal
#else
normalised families = snd . normaliseType families Nominal
#endif

fieldLabel :: FieldLabel -> String
#if MIN_VERSION_ghc(9,6,0)
fieldLabel = unpackFS . field_label . flLabel
#else
fieldLabel = unpackFS . flLabel
#endif

-- | A field that may share its label with another field, or with a function, is @$sel:label:Con@.
selectorName :: FieldLabel -> String

-- | As 'selectorName' for a field.
variableName :: Id -> String

-- | Tells a name from every other value of its module.
distinctName :: Name -> FastString

exportedNames :: [AvailInfo] -> NameSet
#if MIN_VERSION_ghc(9,8,0)
selectorName field = case fieldOcc_maybe (getOccName (flSelector field)) of
  Just con | mayBeShared -> "$sel:" ++ fieldLabel field ++ ':' : unpackFS con
  _ -> fieldLabel field
  where
    mayBeShared = flHasDuplicateRecordFields field == DuplicateRecordFields || flHasFieldSelector field == NoFieldSelectors
variableName v
  | isId v, RecSelId {sel_fieldLabel = field} <- idDetails v = selectorName field
  | otherwise = unpackFS (distinctName (getName v))
distinctName = occNameMangledFS . nameOccName
exportedNames = availsToNameSet
#else
selectorName = getOccString . flSelector
variableName = getOccString
distinctName = occNameFS . nameOccName
exportedNames = availsToNameSetWithSelectors
#endif
