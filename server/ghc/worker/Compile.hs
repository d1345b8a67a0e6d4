{-# LANGUAGE LambdaCase #-}

-- | Source to an interface and the desugarer's Core.
module Compile (Source (..), compile, preprocess, acceptedFlags, withPlainFlags) where

import Branches
import Compat
import Control.Exception (finally)
import Control.Monad.Trans.State.Strict (runState)
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import ExportCore
import qualified GHC.Data.EnumSet as EnumSet
import GHC.Data.StringBuffer (hGetStringBuffer, len, cur, lexemeToString)
import GHC.Driver.Main
import GHC.Hs
import GHC.Iface.Syntax (IfaceDecl (..))
import qualified GHC.LanguageExtensions as Extension
import GHC.Plugins hiding (Unit, language)
import GHC.Tc.Types (TcGblEnv (..))
import GHC.Tc.Utils.TcType (isTyFamFree)
import GHC.Utils.Fingerprint (fingerprintFingerprints)
import Home
import Json
import Link
import System.Directory (withCurrentDirectory)
import Unit

-- | The file's path is relative, so that call stacks read the same in every unit.
data Source = Source {folder :: FilePath, file :: FilePath, isBoot :: Bool, firstBranch :: Int}

-- | Bytecode, unoptimised, with no warnings. GHC insists that flags it is given be just so.
acceptedFlags :: DynFlags -> DynFlags
acceptedFlags flags = updOptLevel 0 (interpreted flags) {ghcLink = LinkInMemory, verbosity = 0, importPaths = []}

-- | What a file's own pragmas may not change. Eta expansion and reduction stay off because they
-- change what @seq@ sees.
withPlainFlags :: DynFlags -> HscEnv -> HscEnv
withPlainFlags flags = withFlags (foldl' gopt_set (foldl' gopt_unset (acceptedFlags flags) off) on)
  where
    on = [Opt_PedanticBottoms, Opt_ImplicitImportQualified]
    off = [Opt_DoLambdaEtaExpansion, Opt_DoEtaReduction, Opt_WarnIsError, Opt_Hpc, Opt_DeferTypeErrors, Opt_DeferTypedHoles, Opt_DeferOutOfScopeVariables]

-- | GHC checks the flags again when it reads a file's pragmas.
forPragmas :: HscEnv -> HscEnv
forPragmas env = withFlags (acceptedFlags (hsc_dflags env)) env

within :: HscEnv -> FilePath -> IO a -> IO a
within env directory = withCurrentDirectory (directory ++ "/source") . (`finally` cleanTemporaryFiles env)

preprocess :: HscEnv -> FilePath -> FilePath -> IO String
preprocess env directory path = within env directory $ do
  buffer <- hGetStringBuffer =<< preprocessed (forPragmas env) path
  pure (lexemeToString buffer (len buffer - cur buffer))

-- | The unit holds its imports. Also gives a hash of all that its importers can depend on, and
-- its Core.
compile :: Linker -> Unit -> Source -> IO (Home, String, Json)
compile linker unit source = within (session unit) (folder source) $ do
  original <- summarise (forPragmas (session unit)) (Map.keys (members unit)) (file source)
  prepared <- forSplices linker unit <$> loadingPlugins (withPlainFlags (withoutLiquid (ms_hspp_opts original)) (session unit))
  let flags = hsc_dflags prepared
      summary = original {ms_hspp_opts = flags, ms_hsc_src = sourceKind (isBoot source)}
      env = importingAll summary prepared
  -- Summarising made the module findable, as if it could import itself.
  enter unit
  parsed <- hscParse env summary
  (checked, _) <- hscTypecheckRename env summary parsed
  let own = gresToAvailInfo (filter isLocalGRE (globalRdrEnvElts (tcg_rdr_env checked)))
  -- A slice imports the module that it was cut from, private names included.
  (described, iface) <- describeModule env summary own checked
  guts <- hscDesugar env summary checked
  packages <- hscEPS env
  let numbered (binder, body) = (,) binder <$> mark (ms_mod summary) binder body
      (marked, (_, breakpoints)) = runState (traverse numbered (flattenBinds (mg_binds guts))) (firstBranch source, [])
      normalise ty
        | isTyFamFree ty = ty
        | otherwise = normalised (eps_fam_inst_env packages, mg_fam_inst_env guts) ty
      syntax = unLoc (hpm_module parsed)
      -- @deriving via@ may borrow any behaviour, so it counts as written.
      written = [(spanOf it, methods (unLoc it)) | it <- hsmodDecls syntax, isInstance (unLoc it) || xopt Extension.DerivingVia flags]
      isInstance :: HsDecl GhcPs -> Bool
      isInstance = \case InstD {} -> True; _ -> False
      methods :: HsDecl GhcPs -> Maybe [FastString]
      methods = \case
        InstD _ (ClsInstD _ ClsInstDecl {cid_binds = binds}) -> Just (map (occNameFS . rdrNameOcc . unLoc) (collectMethodBinders binds))
        _ -> Nothing
      imports = map unLoc (hsmodImports syntax)
      implicit = ["import Prelude" | xopt Extension.ImplicitPrelude flags, mkModuleName "Prelude" `notElem` moduleName (ms_mod summary) : map (unLoc . ideclName) imports]
  (exported, names) <- exportModule normalise written guts marked breakpoints
  let it = Compiled
        { interface = iface
        , everything = own
        , importLines = implicit ++ [showSDocOneLine (initSDocContext flags defaultUserStyle) (ppr line {ideclSource = NotBoot}) | line <- imports]
        , language = map fromEnum (EnumSet.toList (extensionFlags flags))
        , told = names
        , bindings = storeBindings (ms_mod summary) marked
        }
  made <- newHome it (Just (tcg_rdr_env checked)) described
  pure (made, surface iface, exported)

-- | That plugin only checks code. It would be slow, and would refuse an edit that it cannot verify.
withoutLiquid :: DynFlags -> DynFlags
withoutLiquid flags = flags {pluginModNames = filter (/= mkModuleName "LiquidHaskell") (pluginModNames flags)}

-- | Leaves out private functions, so that adding one recompiles nothing else.
surface :: ModIface -> String
surface iface = show (fingerprintFingerprints (mi_exp_hash final : mi_orphan_hash final : [hash | (hash, d) <- mi_decls iface, isPublic d]))
  where
    final = mi_final_exts iface
    exported = exportedNames (mi_exports iface)
    isPublic IfaceId {ifName = name} = name `elemNameSet` exported || isDerivedOccName (nameOccName name)
    isPublic _ = True
