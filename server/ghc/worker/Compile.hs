{-# LANGUAGE LambdaCase #-}

-- | Source to bytecode, by the steps that GHCi takes, keeping the desugarer's Core on the way.
module Compile (compile, plainFlags) where

import Branches
import Control.Exception (finally, throwIO)
import Control.Monad (foldM, unless)
import Control.Monad.Trans.State.Strict (runState)
import Data.Either (partitionEithers)
import Data.Graph (SCC (..))
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import ExportCore
import GHC.Core.FamInstEnv (normaliseType)
import GHC.Data.Bag (unionManyBags)
import qualified GHC.Data.EnumSet as EnumSet
import GHC.Driver.Main
import GHC.Driver.Make
import GHC.Hs
import GHC.Iface.Make
import GHC.Iface.Tidy (tidyProgram)
import qualified GHC.LanguageExtensions as Extension
import GHC.Plugins hiding (Unit)
import GHC.Runtime.Linker (linkModule)
import GHC.SysTools.FileCleanup (cleanTempFiles)
import GHC.Tc.Utils.TcType (isTyFamFree)
import Json
import Names
import System.Directory (withCurrentDirectory)
import Unit

-- | What a file's own pragmas may not change: bytecode, unoptimised, with no warnings.
-- Eta expansion stays off because it changes what @seq@ sees.
plainFlags :: DynFlags -> DynFlags
plainFlags flags = foldl' gopt_set (foldl' gopt_unset (updOptLevel 0 quiet) off) on
  where
    quiet = flags {hscTarget = HscInterpreted, ghcLink = LinkInMemory, verbosity = 0, warningFlags = EnumSet.empty, fatalWarningFlags = EnumSet.empty}
    on = [Opt_ByteCodeIfUnboxed, Opt_PedanticBottoms, Opt_ImplicitImportQualified]
    off = [Opt_DoLambdaEtaExpansion, Opt_WarnIsError, Opt_Hpc, Opt_DeferTypeErrors, Opt_DeferTypedHoles, Opt_DeferOutOfScopeVariables]

-- | Compiles a file, and those of its imports that the unit lacks. Gives the Core of each.
-- The path is relative, so that call stacks read the same in every unit.
compile :: Unit -> FilePath -> FilePath -> IO (Unit, [Json])
compile unit folder file = withCurrentDirectory folder . (`finally` cleanTempFiles (hsc_dflags (session unit))) $ do
  let base = session unit
      flags = (hsc_dflags base) {importPaths = folder : importPaths (hsc_dflags base)}
      env = base {hsc_dflags = flags, hsc_targets = [Target (TargetFile file Nothing) False Nothing]}
      loaded = mgModSummaries (hsc_mod_graph base)
  (errors, summaries) <- partitionEithers <$> downsweep env [] (map ms_mod_name loaded) False
  unless (null errors) $ throwIO (mkSrcErr (unionManyBags errors))
  ordered <- traverse acyclic (topSortModuleGraph True (mkModuleGraph summaries) Nothing)
  let start = unit {session = env {hsc_mod_graph = mkModuleGraph (summaries ++ loaded)}}
      step (current, exports) summary = fmap (: exports) <$> compileModule (ml_hs_file (ms_location summary) == Just file) current summary
  fmap reverse <$> foldM step (start, []) ordered
  where
    acyclic (AcyclicSCC summary) = pure summary
    acyclic (CyclicSCC _) = throwIO (userError "modules that import each other are not supported")

compileModule :: Bool -> Unit -> ModSummary -> IO (Unit, Json)
compileModule isTarget unit original = do
  let flags = plainFlags (ms_hspp_opts original)
      summary = original {ms_hspp_opts = flags}
      env = (session unit) {hsc_dflags = flags}
  parsed <- hscParse env summary
  (checked, _) <- hscTypecheckRename env summary parsed
  desugared <- hscDesugar env summary checked
  let guts = desugared {mg_binds = map clean (mg_binds desugared)}
      -- A slice imports the module that it was cut from, private names included.
      everything = gresToAvailInfo (filter isLocalGRE (globalRdrEnvElts (mg_rdr_env guts)))
  simplified <- hscSimplify env [] (if isTarget then guts {mg_exports = everything} else guts)
  (code, details) <- tidyProgram env simplified
  interface <- mkFullIface env (mkPartialIface env details simplified) Nothing
  (_, bytecode, statics) <- hscInteractive env code (ms_location summary)
  packages <- hscEPS env
  let home = ms_mod summary
      linkable = LM (ms_hs_date summary) home [BCOs bytecode statics]
      table = addToHpt (hsc_HPT env) (moduleName home) (HomeModInfo interface details (Just linkable))
      linked = (session unit) {hsc_HPT = table}
      numbered (binder, body) = (,) binder <$> mark home binder body
      (marked, next) = runState (traverse numbered (flattenBinds (mg_binds guts))) (nextBranch unit)
      normalise ty
        | isTyFamFree ty = ty
        | otherwise = snd (normaliseType (eps_fam_inst_env packages, mg_fam_inst_env guts) Nominal ty)
      -- @deriving via@ may borrow any behaviour, so it counts as written.
      written = [at | L at d <- hsmodDecls (unLoc (hpm_module parsed)), isInstance d || xopt Extension.DerivingVia flags]
      isInstance = \case InstD {} -> True; _ -> False
  linkModule linked home
  exported <- exportModule normalise written guts marked
  pure
    ( Unit
        { session = linked
        , scope = (emptyInteractiveContext flags) {ic_rn_gbl_env = mg_rdr_env guts, ic_imports = [IIModule (moduleName home)]}
        , functions = Map.union (Map.fromList [(nameKey (idName b), b) | (b, _) <- marked, isExternalName (idName b)]) (functions unit)
        , program = extendNameEnvList (program unit) [(idName (fst binding), binding) | binding <- marked]
        , nextBranch = next
        }
    , exported
    )
