{-# LANGUAGE LambdaCase, OverloadedStrings #-}

-- | A desugared module, as Rust reads it. Bindings keep their types; the code in them does not.
module ExportCore (exportModule) where

import qualified Data.ByteString as B
import Control.Monad (guard)
import Data.Char (ord)
import Data.Functor.Const (Const (..))
import Data.List (elemIndex, nub, sortOn)
import Data.Monoid (Endo (..))
import Data.Maybe (isJust, listToMaybe, mapMaybe)
import Data.Ratio (denominator, numerator)
import Branches (descend, isEvidence, isFailure)
import Compat
import ExportType
import GHC.Builtin.Names (pushCallStackName)
import GHC.Core.Class
import GHC.Core.InstEnv
import GHC.Core.Multiplicity (scaledThing)
import GHC.Core.Predicate (getClassPredTys_maybe)
import GHC.Plugins
import GHC.Tc.Utils.TcType (mkSpecSigmaTy, tcSplitDFunTy)
import Json
import Names

-- | The spans are those of the instances that the source writes out, each with the methods that it
-- defines, if it lists them. Also gives the names of the types and methods in it.
exportModule :: (Type -> Type) -> [(SrcSpan, Maybe [FastString])] -> ModGuts -> [(Id, CoreExpr)] -> [(Int, Int)] -> IO (Json, [Name])
exportModule normalise written guts marked breakpoints = do
  ((bindings, instances, types), told) <- remembering $ (,,)
    <$> traverse binding (filter (not . isEvidence . fst) marked)
    <*> traverse instance' (mg_insts guts)
    <*> traverse dataType [tyCon | tyCon <- mg_tcs guts, isAlgTyCon tyCon, not (isClassTyCon tyCon)]
  let library = mapMaybe libraryInstance (nonDetEltsUniqSet (mkVarSet (filter isDFunId mentioned)))
      owners = moduleSetElts (mkModuleSet (mapMaybe nameModule_maybe (told ++ map idName mentioned)))
      packages = [Array [Text (moduleNameString (moduleName it)), Text (unitString (moduleUnit it))] | it <- owners, moduleUnit it /= mainUnit]
  pure (Array [Text (moduleNameString (moduleName home)), Array bindings, Array instances, Array types, Array rewritten, Array families, Array library, Array superclasses, Array packages, Array reexports, Array branchLines], told)
  where
    home = mg_module guts
    exported = exportedNames (mg_exports guts)
    reexports = [Text (nameKey it) | it <- nameSetElemsStable exported, isVarName it, nameModule_maybe it /= Just home]
    branchLines = [Array (map small [n, srcSpanStartLine at, srcSpanEndLine at]) | (n, it) <- breakpoints, RealSrcSpan at _ <- [breakpointSpan guts it]]
    isExported name = Flag (name `elemNameSet` exported)
    topLevel = mkVarEnv [(binder, Evidence body topLevel) | (binder, body) <- marked, isEvidence binder]
    binding (binder, body) = do
      let name = idName binder
          isFunction = isExternalName name && not (isDerivedOccName (mkVarOcc (variableName binder)))
      details <- if isFunction
        then (\ty -> Array [ty, position name, isExported name, Flag (isRecordSelector binder)]) <$> signature (normalise (idType binder))
        else pure Null
      pure (Array [Text (keyIn home binder), expression home [] 0 topLevel body, details])
    mentioned = concatMap (identifiers . snd) marked
    families =
      [ Array (map constructor (tyConDataCons tyCon))
      | tyCon <- nonDetEltsUniqSet (mkUniqSet (map dataConTyCon (mapMaybe isDataConId_maybe mentioned))), not (isClassTyCon tyCon) ]
    classes = mapMaybe isClassOpId_maybe mentioned ++ mapMaybe (tyConClass_maybe . dataConTyCon) (mapMaybe isDataConId_maybe mentioned)
    superclasses =
      [ Text (nameKey (idName selector))
      | cls <- nub classes, isDecided cls, (selector, constraint) <- zip (classSCSelIds cls) (classSCTheta cls)
      , Just (super, arguments@(_ : _)) <- [getClassPredTys_maybe constraint], isDecided super
      , getTyVar_maybe (last arguments) == Just (last (classTyVars cls)) ]
    rules = mg_rules guts ++ concatMap (idCoreRules . fst) marked
    rewritten = [Text (nameKey (ru_fn rule)) | rule <- rules, not (isAutoRule rule)]
    dataType tyCon = do
      let constructors = tyConDataCons tyCon
          fields con = traverse (exportType (dataConUnivTyVars con) . normalise . scaledThing) (dataConOrigArgTys con)
          byName = sortOn getOccString constructors
          extent con = Array [small (dataConTag con), small (length (dataConOrigArgTys con))]
      types <- concat <$> traverse fields byName
      pure (Array [Text (nameKey (tyConName tyCon)), isExported (tyConName tyCon), Flag (all ((`elemNameSet` exported) . dataConName) constructors), Flag (isNewTyCon tyCon), Array types, Array (map extent byName)])
    instance' inst = do
      let (variables, context, cls, arguments) = instanceSig inst
          dictionary = idName (is_dfun inst)
          method selector = do
            name <- remember (idName selector)
            let ty = funResultTy (piResultTys (idType selector) arguments)
            described <- signature (normalise (mkSpecSigmaTy variables context ty))
            pure (Array [Text name, described])
      head' <- exportType variables (mkTyConApp (classTyCon cls) arguments)
      methods <- traverse method (classMethods cls)
      let source = [defined | (at, defined) <- written, nameSrcSpan dictionary `isSubspanOf` at]
          inherited =
            [ Text (nameKey (idName selector))
            | isLibrary (className cls), Just defined <- source, (selector, Just _) <- classOpItems cls, getOccFS selector `notElem` defined ]
      pure (Array [Text (nameKey dictionary), head', position dictionary, Flag (null source), Array methods, small (length context), Array inherited])

-- | Every name in the code, and the constructors that it tests for.
identifiers :: CoreExpr -> [Id]
identifiers expr = appEndo (go expr) []
  where
    go (Var v) = Endo (v :)
    go other@(Case _ _ _ alternatives) = Endo ([dataConWorkId con | Alt (DataAlt con) _ _ <- alternatives] ++) `mappend` inside other
    go other = inside other
    inside = getConst . descend (Const . go)

-- | Describes an instance that its type alone decides: for each of the type's parameters, the
-- position of the dictionary that it takes for that parameter.
libraryInstance :: Id -> Maybe Json
libraryInstance dictionary = do
  let (_, context, cls, arguments) = tcSplitDFunTy (idType dictionary)
      subject constraint = do
        (constraining, types) <- getClassPredTys_maybe constraint
        guard (isDecided constraining)
        (,) (getOccString constraining) <$> getTyVar_maybe (last types)
  guard (isDecided cls)
  (tyCon, types) <- splitTyConApp_maybe (last arguments)
  parameters <- traverse getTyVar_maybe (filter (not . eqType manyDataConTy) (filterOutInvisibleTypes tyCon types))
  subjects <- traverse subject context
  let taken parameter = [(at, name) | (at, (name, variable)) <- zip [0 :: Int ..] subjects, variable == parameter]
      -- The last dictionary must hold all that the earlier ones do.
      isSubsumed parameter = all ((`elem` ["Functor", "Monad"]) . snd) (drop 1 (reverse (taken parameter)))
      positions = [optional (small . fst) (listToMaybe (reverse (taken parameter))) | parameter <- parameters]
  guard (nub parameters == parameters && all ((`elem` parameters) . snd) subjects && all isSubsumed parameters)
  pure (Array [Text (nameKey (idName dictionary)), Text (nameKey (tyConName tyCon)), Array positions, small (length context)])

-- | Whether the last parameter decides the instance. In mtl's classes it decides the others.
isDecided :: Class -> Bool
isDecided cls = case reverse [binderVar b | b <- tyConBinders (classTyCon cls), isVisibleTyConBinder b] of
  final : others -> null others || any (\(from, to) -> from == [final] && all (`elem` to) others) (snd (classTvsFds cls))
  [] -> False

position :: Name -> Json
position name = case nameSrcSpan name of
  RealSrcSpan at _ -> small (srcSpanStartLine at)
  _ -> small 1

-- | Dictionaries are written out where they are used. The desugarer shares them between
-- functions, which would make one function's Core depend on edits to another.
data Meaning = Level Int | Evidence CoreExpr (VarEnv Meaning)

-- | The list has the dictionaries being written out, which may be defined by each other.
expression :: Module -> [Id] -> Int -> VarEnv Meaning -> CoreExpr -> Json
expression home open depth scope = \case
  Var v -> case lookupVarEnv scope v of
    Just (Level level) -> Object "Local" (small level)
    Just (Evidence body outer) -> case elemIndex v open of
      Just distance -> Object "Global" (Text ("enclosing " ++ show distance))
      Nothing -> expression home (v : open) depth outer body
    Nothing -> outside home v
  Lit value -> Object "Literal" (literal value)
  call | isFailure call -> Text "Failure"
  call | Just n <- wholeLiteral call -> Object "Literal" (whole n)
  call@App {} -> case collectArgs call of
    (Var function, _) | idName function == pushCallStackName -> Text "Erased"
    (Var function, arguments)
      | Just (key, ty, operands) <- tagOperation (nameKey (idName function)) arguments ->
          applied (Object "Global" (Text key)) (numbering ty : values operands)
      | isLibrary (idName function), hasGainedCallStack (nameKey (idName function)) ->
          applied (outside home function) (values (filter (\it -> isTyCoArg it || not (isCallStack (exprType it))) arguments))
    (Var function, arguments) | Just cls <- isDataConId_maybe function >>= tyConClass_maybe . dataConTyCon ->
      Object "Dictionary" (Array [Array [Text (nameKey (idName s)), v] | (s, v) <- zip (classAllSelIds cls) (values arguments)])
    (function, arguments) -> applied (here function) (values arguments)
  Lam binder body
    | isRuntimeVar binder, not (isCoVar binder) -> Tag "Lambda" [label binder, within [binder] body]
    | otherwise -> here body
  Let (NonRec binder value) body
    | isTyVar binder || isCoVar binder -> here body
    | isEvidence binder -> expression home open depth (extendVarEnv scope binder (Evidence value scope)) body
  Let bind body ->
    let (binders, definitions) = unzip (flattenBinds [bind])
     in Tag "Let" [Array [Array [label b, within binders d] | (b, d) <- zip binders definitions], within binders body]
  Case subject binder _ alternatives -> Tag "Case" [here subject, label binder, Array (map (alternative binder) alternatives)]
  Cast inner _ -> here inner
  Tick (HpcTick _ n) inner -> Tag "Branch" [small n, here inner]
  Tick _ inner -> here inner
  _ -> Text "Erased"
  where
    here = expression home open depth scope
    within binders = expression home open (depth + length binders) (extendVarEnvList scope (zip binders (map Level [depth ..])))
    values = map here . filter (not . isTyCoArg)
    applied function [] = function
    applied function arguments = Tag "Apply" [function, Array arguments]
    label = Text . getOccString
    numbering ty = applied (Text "Erased") [Object "Constructor" (constructor con) | Just tyCon <- [tyConAppTyCon_maybe ty], con <- tyConDataCons tyCon]
    alternative binder (Alt test binders body) =
      let fields = filter (\b -> isId b && not (isCoVar b)) binders
          matched = case test of
            DataAlt con -> Object "Constructor" (constructor con)
            LitAlt value -> Object "Literal" (literal value)
            DEFAULT -> Text "Default"
       in Array [matched, Array (map label fields), within (binder : fields) body]

outside :: Module -> Id -> Json
outside home v
  | Just con <- isDataConId_maybe v = Object "Constructor" (constructor con)
  | isJust (isClassOpId_maybe v) = Object "Method" key
  | isFCallId v = Object "Global" (Text ("foreign " ++ getOccString v))
  | otherwise = Object "Global" key
  where
    key = Text (keyIn home v)

constructor :: DataCon -> Json
constructor con = Array
  [ Text (nameKey (dataConName con))
  , Text (nameKey (tyConName (dataConTyCon con)))
  , small (dataConTag con)
  , Array (map (Flag . isBanged) (dataConImplBangs con))
  , Array [Text (fieldLabel field) | field <- dataConFieldLabels con]
  , Flag (isVanillaDataCon con && not (any isUnpacked (dataConImplBangs con)))
  , Array [Flag (scaledThing field `eqType` dataConOrigResTy con) | field <- dataConOrigArgTys con]
  ]
  where
    isUnpacked = \case HsUnpack _ -> True; _ -> False

literal :: Literal -> Json
literal = \case
  LitChar c -> Object "Char" (small (ord c))
  LitNumber _ n -> whole n
  LitString bytes -> Object "Bytes" (Array (map (Number . toInteger) (B.unpack bytes)))
  LitFloat ratio -> fraction ratio
  LitDouble ratio -> fraction ratio
  other -> Object "Other" (Text (showSDocUnsafe (ppr other)))
  where
    fraction ratio = Tag "Fraction" [Text (show (numerator ratio)), Text (show (denominator ratio))]

whole :: Integer -> Json
whole = Object "Whole" . Text . show
