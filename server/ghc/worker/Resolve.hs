{-# LANGUAGE LambdaCase, OverloadedStrings #-}

-- | Turns names into the values that the runner applies. GHC picks every dictionary.
module Resolve (resolve, codecFunctions, findType, satisfiable, spellings) where

import Compat
import qualified Data.Map.Strict as Map
import Control.Exception (throwIO)
import Control.Monad (filterM)
import Data.Foldable (toList)
import GHC.Core.Multiplicity (scaledThing)
import GHC.Driver.Main
import GHC.Exts (Any)
import GHC.Hs
import GHC.LanguageExtensions (Extension (..))
import GHC.Plugins hiding (Unit)
import GHC.Rename.Expr (rnLExpr)
import GHC.Tc.Gen.Expr (tcInferRho)
import GHC.Tc.Solver (captureTopConstraints, simplifyTop)
import GHC.Tc.Types.Evidence (TcEvBinds (..))
import GHC.Tc.Utils.Monad (checkNoErrs)
import GHC.Tc.Utils.TcType (tcSplitNestedSigmaTys)
import GHC.Types.Id.Make (DataConBoxer (..))
import qualified GHC.Types.Name.Occurrence as Occurrence
import GHC.Utils.Lexeme (isLexCon)
import Json
import Link
import Names
import Unit
import Unsafe.Coerce (unsafeCoerce)

-- | A name or a source expression, at a type with no variables. The flag asks for code that
-- reports its branches and comparisons.
resolve :: Linker -> Unit -> Bool -> Json -> IO Any
resolve linker unit isInstrumented subject = evaluate linker unit isInstrumented =<< case subject of
  Array [Object "Name" (Text key), _]
    | Just function <- homeFunction unit key
    , (_, [], _) <- tcSplitNestedSigmaTys (idType function) -> pure (Var function)
  _ -> elaborate unit subject

-- | Whether a class, applied to types, has an instance.
satisfiable :: Unit -> Json -> IO Bool
satisfiable unit constraint = handleSourceError (const (pure False)) $ do
  wanted <- sourceType constraint
  True <$ typecheck (outside unit) (annotated (nlHsVar (getRdrName unitDataCon)) (constrained wanted (typeName (getRdrName unitTyCon))))

elaborate :: Unit -> Json -> IO CoreExpr
elaborate unit (Array [subject, ty]) = do
  wanted <- sourceType ty
  (env, expr) <- case subject of
    Object "Name" (Text key) ->
      (,) (outside unit) . nlHsVar <$> maybe (knownName Occurrence.varName key) (pure . Exact . idName) (homeFunction unit key)
    Object "Library" (Text source) -> parsed (outside unit) source
    Object "InModule" (Text source) -> parsed (inside unit (scope unit)) source
    Object "AtPrompt" (Text source) -> do
      -- A call may name any module of the project, of which an installed copy must not be taken.
      makeFindable (session unit) (Map.keys (members unit))
      parsed (inside unit (scope unit) {ic_dflags = prompt}) source
    other -> malformed other
  desugared env =<< typecheck env (annotated expr wanted)
  where
    parsed env source = (,) env <$> runInteractiveHsc env (hscParseExpr source)
    -- GHCi's prompt has the module's names, but not its pragmas.
    prompt = ic_dflags (hsc_IC (session unit)) `xopt_set` ExtendedDefaultRules
elaborate _ other = malformed other

inside :: Unit -> InteractiveContext -> HscEnv
inside unit context = withFlags (ic_dflags context) (session unit) {hsc_IC = context}

-- | Sees the module's instances but none of its names, which could capture ours.
outside :: Unit -> HscEnv
outside unit = inside unit plain {ic_imports = prelude : ic_imports (scope unit), ic_dflags = flags}
  where
    -- Some standard instances, such as those of Double, are orphans.
    prelude = IIDecl (simpleImportDecl (mkModuleName "Prelude"))
    plain = hsc_IC (session unit)
    flags = foldl xopt_set (ic_dflags plain) [DataKinds, FlexibleContexts, TypeOperators]

typecheck :: HscEnv -> LHsExpr GhcPs -> IO (LHsExpr GhcTc)
typecheck env expr = typechecked env $ do
  (renamed, _) <- checkNoErrs (rnLExpr expr)
  ((checked, _), wanted) <- captureTopConstraints (tcInferRho renamed)
  evidence <- checkNoErrs (simplifyTop wanted)
  zonkTopLExpr (mkHsDictLet (EvBinds evidence) checked)

sourceType :: Json -> IO (LHsType GhcPs)
sourceType = fmap nlHsParTy . \case
  Tag "Named" [Text key, Array arguments] -> foldl nlHsAppTy . typeName <$> knownName tcName key <*> traverse sourceType arguments
  Tag "Function" [argument, result] -> nlHsFunTy <$> sourceType argument <*> sourceType result
  Object "Number" (Text n) -> literal (HsNumTy NoSourceText (read n))
  Object "Symbol" (Text text) -> literal (HsStrTy NoSourceText (fsLit text))
  other -> malformed other
  where
    literal = pure . unplaced . HsTyLit noExtField

findType :: Unit -> String -> IO TyCon
findType unit key = do
  let env = outside unit
  names <- hscTcRnLookupRdrName env . unplaced =<< knownName tcName key
  things <- traverse (hscTcRcLookupName env) (take 1 (toList names))
  case things of
    [Just (ATyCon tyCon)] -> pure tyCon
    _ -> throwIO (userError (key ++ " is not a type"))

-- | A function from a value to its constructor's number and fields, and then each constructor.
codecFunctions :: Linker -> Unit -> TyCon -> IO [Any]
codecFunctions linker unit tyCon
  | isNewTyCon tyCon = pure [unsafeCoerce (\value -> (0 :: Int, [value :: Any])), unsafeCoerce (id :: Any -> Any)]
  | otherwise = do
      supply <- mkSplitUniqSupply 'v'
      let view = initUs_ supply $ do
            value <- mkSysLocalM "value" manyDataConTy ty
            alternatives <- traverse alternative constructors
            pure (Lam value (mkWildCase (Var value) (unrestricted ty) untyped alternatives))
      unsafeCoerce <$> evaluate linker unit False (untypedList (view : [mkTyApps (Var (dataConWrapId con)) arguments | con <- constructors]))
  where
    constructors = tyConDataCons tyCon
    arguments = map (anyTypeOfKind . tyVarKind) (tyConTyVars tyCon)
    ty = mkTyConApp tyCon arguments
    alternative con = do
      fields <- traverse (mkSysLocalM "field" manyDataConTy . scaledThing) (dataConInstOrigArgTys con arguments)
      -- Unpacked fields are boxed again.
      (stored, boxed) <- maybe (pure (fields, [])) (\(DCB box) -> box arguments fields) (dataConBoxer con)
      let tag = mkConApp intDataCon [Lit (LitNumber LitNumInt (toInteger (dataConTagZ con)))]
      pure (Alt (DataAlt con) stored (mkLets boxed (mkCoreTup [tag, untypedList (map Var fields)])))

-- | Ill-typed where the elements' types differ, which bytecode does not mind.
untypedList :: [CoreExpr] -> CoreExpr
untypedList = foldr (\x rest -> mkConApp consDataCon [Type untyped, x, rest]) (mkNilExpr untyped)

untyped :: Type
untyped = anyTypeOfKind liftedTypeKind

-- | The qualifiers, null for none, with which the module can write a name unambiguously.
spellings :: Unit -> Bool -> String -> IO Json
spellings unit isType key = do
  meant <- filterM isMeant elements
  pure $ Array
    [ optional (Text . moduleNameString) qualifier
    | element <- meant
    , qualifier <- [Nothing | unQualOK element] ++ [Just (is_as (is_decl spec)) | spec <- toList (gre_imp element)]
    , length (pickGREs (maybe (Unqual occurrence) (`Qual` occurrence) qualifier) elements) == 1
    ]
  where
    spelt = drop 1 (dropWhile (/= ' ') key)
    occurrence = mkOccName namespace spelt
    namespace | isType = tcName
              | isLexCon (fsLit spelt) = dataName
              | otherwise = Occurrence.varName
    elements = spelledAs (inScope (scope unit)) occurrence
    isMeant element
      | nameKey (elementName element) == key = pure True
      | otherwise = handleSourceError (const (pure False)) $
          elem (elementName element) <$> (hscTcRnLookupRdrName (outside unit) . unplaced =<< knownName namespace key)
