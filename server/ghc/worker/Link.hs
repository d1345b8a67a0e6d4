{-# LANGUAGE LambdaCase #-}

-- | Core to values. Only the bindings that an expression reaches become bytecode, one by one.
module Link (Linker, newLinker, evaluate, forSplices) where

import Branches
import Compat
import Control.Exception (onException, throwIO)
import Control.Monad (forM, forM_, join, unless)
import Data.Functor.Const (Const (..))
import Data.Functor.Identity (Identity (..))
import Data.IORef
import Data.List (elemIndex)
import qualified Data.Map.Strict as Map
import GHC.Core.Class (classAllSelIds)
import GHC.Exts (Any)
import GHC.IfaceToCore (tcIfaceExpr)
import GHC.Plugins hiding (Unit)
import GHC.Tc.Utils.Monad (initIfaceLcl, initIfaceLoad)
import GHC.Types.Id.Make (mkDictSelRhs)
import GHCi.RemoteTypes
import Home
import Runner (hitBranch, sawComparison)
import System.IO.Unsafe (unsafeInterleaveIO)
import Unit
import Unsafe.Coerce (unsafeCoerce)

-- | The data types whose constructors GHC's linker holds, each with the lineage of its module.
-- It holds one of each name.
newtype Linker = Linker (IORef (NameEnv String))

newLinker :: IO Linker
newLinker = Linker <$> newIORef emptyNameEnv

-- | Instrumented code reports its branches and comparisons. Nothing is evaluated.
evaluate :: Linker -> Unit -> Bool -> CoreExpr -> IO Any
evaluate linker unit isInstrumented expr = local =<< link linker unit isInstrumented expr

-- | Has Template Haskell run the unit's code.
forSplices :: Linker -> Unit -> HscEnv -> HscEnv
forSplices linker unit = runningSplices (link linker unit False)

link :: Linker -> Unit -> Bool -> CoreExpr -> IO ForeignHValue
link linker unit isInstrumented root = do
  dropStrangers linker unit
  undo <- newIORef (pure ())
  let -- A value is in a list of one, so that it is passed on unevaluated.
      value (name, key) = do
        member <- maybe (unlinkable name key) pure (Map.lookup name (members unit))
        let set = modifyIORef' (values member) . Map.insert (isInstrumented, key)
        linked <- readIORef (values member)
        case Map.lookup (isInstrumented, key) linked of
          Just known -> pure known
          Nothing -> do
            -- Recursive uses get a promise, so all is undone if any part fails.
            cell <- newIORef (errorWithoutStackTrace "used before it was linked")
            set . pure =<< unsafeInterleaveIO (readIORef cell)
            modifyIORef' undo (>> modifyIORef' (values member) (Map.delete (isInstrumented, key)))
            Stored uses code <- maybe (unlinkable name key) pure (Map.lookup key (bindings (compiled (home member))))
            let owner = mi_module (interface (compiled (home member)))
            (parameters, body) <- collectNBinders (length uses) <$> initIfaceLoad env (initIfaceLcl owner (ppr name) NotBoot (tcIfaceExpr code))
            made <- local =<< close [(parameter, (name, use)) | (parameter, use) <- zip parameters uses] body
            writeIORef cell made >> set [made]
            pure [made]
      close own code = do
        (hit, saw) <- reporters <$> mkSplitUniqSupply 'w'
        let expr = withImplicit unit (if isInstrumented then instrument hit saw code else unmarked code)
            imported = [(v, (moduleName (nameModule (idName v)), bindingKey (idName v))) | v <- exprSomeFreeVarsList (isHomeBinding unit) expr]
        used <- traverse (traverse value) (own ++ imported)
        mapM_ (linkConstructors linker unit) (nonDetEltsUniqSet (dataTypes expr))
        compileWith env (used ++ concat [[(hit, [unsafeCoerce hitBranch]), (saw, [unsafeCoerce sawComparison])] | isInstrumented]) expr
  close [] root `onException` join (readIORef undo)
  where
    env = session unit
    unlinkable name key = throwIO (userError (moduleNameString name ++ "." ++ unpackFS (mkFastStringByteString key) ++ " has no code that can be run"))

-- | The variables get internal names, for which GHC's linker looks for no module.
compileWith :: HscEnv -> [(Id, [Any])] -> CoreExpr -> IO ForeignHValue
compileWith env given expr = do
  references <- forM [(v, it) | (v, [it]) <- given] $ \(v, it) -> do
    reference <- mkRemoteRef (unsafeCoerce it)
    (,) (localiseName (idName v)) <$> mkForeignRef reference (freeRemoteRef reference)
  let standIns = mkVarEnv [(v, Var (mkVanillaGlobal (localiseName (idName v)) (idType v))) | (v, _) <- given]
  compileAmong env references (saturatedOnly (replace (lookupVarEnv standIns) expr))

-- | Makes a constructor that lacks arguments an ordinary function. GHC 9.6 would otherwise build a
-- value with no fields for it, and corrupt the heap.
saturatedOnly :: CoreExpr -> CoreExpr
saturatedOnly expr = case collectArgs expr of
  (Var v, arguments)
    | isDataConWorkId v, not (hasNoBinding v), valArgCount arguments < idArity v -> applied (Var (mkVanillaGlobal (idName v) (idType v))) arguments
  (function, arguments) -> applied (runIdentity (descend (Identity . saturatedOnly) function)) arguments
  where
    applied function = mkApps function . map saturatedOnly

local :: ForeignHValue -> IO Any
local reference = withForeignRef reference (unsafeCoerce (localRef :: RemoteRef HValue -> IO HValue))

replace :: (Id -> Maybe CoreExpr) -> CoreExpr -> CoreExpr
replace meaning = \case
  Var v | Just other <- meaning v -> other
  other -> runIdentity (descend (Identity . replace meaning) other)

memberOf :: Unit -> Name -> Maybe Member
memberOf unit name = nameModule_maybe name >>= \owner ->
  if moduleUnit owner == mainUnit then Map.lookup (moduleName owner) (members unit) else Nothing

isHomeBinding :: Unit -> Var -> Bool
isHomeBinding unit v = isId v && not (isDataConWorkId v) && not (null (memberOf unit (idName v)))

-- | Writes out the methods' selectors and the constructors' wrappers, which no module's Core has.
withImplicit :: Unit -> CoreExpr -> CoreExpr
withImplicit unit = replace $ \v -> memberOf unit (idName v) >> withImplicit unit <$> case isClassOpId_maybe v of
  Just cls -> mkDictSelRhs cls <$> elemIndex v (classAllSelIds cls)
  Nothing -> isDataConWrapId_maybe v >> maybeUnfoldingTemplate (realIdUnfolding v)

-- | All whose constructors the code could come to build, once it is simplified.
dataTypes :: CoreExpr -> UniqSet TyCon
dataTypes = \case
  Var v | Just con <- isDataConId_maybe v -> unitUniqSet (dataConTyCon con)
  Type ty -> tyConsOfType ty
  expr@(Case _ binder _ _) -> tyConsOfType (idType binder) `unionUniqSets` inside expr
  expr -> inside expr
  where
    inside = getConst . descend (Const . dataTypes)

linkConstructors :: Linker -> Unit -> TyCon -> IO ()
linkConstructors (Linker linked) unit tyCon = forM_ (memberOf unit name) $ \member -> do
  isLinked <- elemNameEnv name <$> readIORef linked
  unless (isLinked || not (isDataTyCon tyCon) || null (tyConDataCons tyCon)) $ do
    let made = constructorCode (home member)
    code <- maybe (compileConstructors (session unit) tyCon) pure . (`lookupNameEnv` name) =<< readIORef made
    modifyIORef' made (\known -> extendNameEnv known name code)
    loadConstructors (session unit) (nameModule name) code
    modifyIORef' linked (\known -> extendNameEnv known name (lineage member))
  where
    name = tyConName tyCon

-- | Another revision's constructor of the same name must never stand in for this one's.
dropStrangers :: Linker -> Unit -> IO ()
dropStrangers (Linker linked) unit = do
  held <- nonDetEltsUFM <$> readIORef linked
  let ours = Map.fromList [(lineage member, ()) | member <- Map.elems (members unit)]
  unless (all (`Map.member` ours) held) $ unloadAll (session unit) >> writeIORef linked emptyNameEnv
