{-# LANGUAGE CPP, LambdaCase, TypeApplications #-}
-- Only the branches for later versions apply types.
{- HLINT ignore "Unused LANGUAGE pragma" -}
{-# OPTIONS_GHC -Wno-unused-imports #-}

-- | Flags, home modules, the steps of a compile, its errors and its files.
module Compat.Session
  ( ModDetails (..), sourceKind, HomePackageTable, listToHpt, hsc_HPT, eps_fam_inst_env, handleSourceError
  , interpreted, parseFlags, withFlags, loadingPlugins, packagesOf
  , withHomeModules, importingAll, knotted, makeFindable, withExports
  , preprocessed, summarise, describeModule, cleanTemporaryFiles
  , typechecked, desugared, sourceErrors
  , putFile, getFile, openExisting
  ) where

import Compat.Link (nowhere)
import Control.Exception (SomeException, fromException, throwIO)
import Data.Foldable (toList)
import GHC (parseDynamicFlags)
import qualified GHC.Data.EnumSet as EnumSet
import qualified GHC.Driver.Make as Make
import qualified GHC.Driver.Pipeline as Pipeline
import GHC.Hs (GhcTc, LHsExpr)
import GHC.HsToCore (deSugarExpr)
import GHC.Iface.Binary
import GHC.Iface.Env
import GHC.Iface.Make (mkIfaceTc)
import GHC.Iface.Tidy (mkBootModDetailsTc)
import GHC.Plugins
import GHC.Runtime.Loader (initializePlugins)
import GHC.Tc.Module (runTcInteractive)
import GHC.Tc.Types (TcGblEnv (..), TcRn)
import GHC.Types.Avail (AvailInfo)
import GHC.Utils.Binary
import GHC.Utils.Error
import System.Posix (Fd, OpenMode, defaultFileFlags, openFd)
#if MIN_VERSION_ghc(9,2,0)
import GHC.Driver.Backend
import GHC.Types.Error
import GHC.Types.SafeHaskell (SafeHaskellMode (..))
import GHC.Types.SourceError
import GHC.Types.SourceFile
import GHC.Types.Target
import GHC.Unit.External (eps_fam_inst_env)
import GHC.Unit.Finder (addHomeModuleToFinder, flushFinderCaches)
import GHC.Unit.Home.ModInfo
import GHC.Unit.Module.ModDetails (ModDetails (..))
import GHC.Utils.TmpFs (cleanTempFiles)
#else
import GHC.Driver.Finder (addHomeModuleToFinder, flushFinderCaches)
import GHC.SysTools.FileCleanup (cleanTempFiles)
#endif
#if MIN_VERSION_ghc(9,4,0)
import GHC.Driver.Errors.Ppr ()
import GHC.Driver.Errors.Types (GhcMessage (..))
import GHC.Unit.Module.Graph
import GHC.Utils.Fingerprint (fingerprint0)
import System.IO.Unsafe (unsafeInterleaveIO)
#endif
#if MIN_VERSION_ghc(9,8,0)
import GHC.Unit.Module.Warnings (emptyWarningCategorySet)
#endif

-- | Bytecode with breakpoints, which keep the desugarer from rearranging the code, and no warnings.
interpreted :: DynFlags -> DynFlags
interpreted flags = forVersion flags {warningFlags = EnumSet.empty, fatalWarningFlags = EnumSet.empty, safeHaskell = Sf_Ignore}
  where
#if MIN_VERSION_ghc(9,8,0)
    forVersion it = it {backend = interpreterBackend, customWarningCategories = none, fatalCustomWarningCategories = none} `gopt_set` Opt_InsertBreakpoints
    none = emptyWarningCategorySet
#elif MIN_VERSION_ghc(9,6,0)
    forVersion it = it {backend = interpreterBackend}
#elif MIN_VERSION_ghc(9,2,0)
    forVersion it = it {backend = Interpreter}
#else
    forVersion it = it {hscTarget = HscInterpreted} `gopt_set` Opt_ByteCodeIfUnboxed
#endif

parseFlags :: HscEnv -> DynFlags -> [String] -> IO DynFlags
loadingPlugins :: HscEnv -> IO HscEnv
packagesOf :: HscEnv -> UnitState
#if MIN_VERSION_ghc(9,2,0)
parseFlags env flags = fmap (\(it, _, _) -> it) . parseDynamicFlags (hsc_logger env) flags . map noLoc
loadingPlugins = initializePlugins
packagesOf = hsc_units
#else
parseFlags _ flags = fmap (\(it, _, _) -> it) . parseDynamicFlags flags . map noLoc
loadingPlugins env = (`withFlags` env) <$> initializePlugins env (hsc_dflags env)
packagesOf = unitState . hsc_dflags
#endif

-- | For flags that choose the same packages.
withFlags :: DynFlags -> HscEnv -> HscEnv

-- | Lazy in the table, so that its modules can be read in the session that holds them.
withHomeModules :: HomePackageTable -> HscEnv -> HscEnv

-- | Lets a module see the instances of all the home modules.
importingAll :: ModSummary -> HscEnv -> HscEnv

-- | For details whose typechecking needs the table of modules that they will be in.
knotted :: IO ModDetails -> IO ModDetails

-- | Of all home modules, these alone.
makeFindable :: HscEnv -> [ModuleName] -> IO ()

-- | Gives the file that holds the result.
preprocessed :: HscEnv -> FilePath -> IO FilePath

-- | A file's header. The names are those of the home modules, which must not be searched for.
summarise :: HscEnv -> [ModuleName] -> FilePath -> IO ModSummary

typechecked :: HscEnv -> TcRn a -> IO a
desugared :: HscEnv -> LHsExpr GhcTc -> IO CoreExpr
#if MIN_VERSION_ghc(9,4,0)
withFlags = hscSetFlags
knotted = unsafeInterleaveIO
withHomeModules table env = (hscUpdateHPT (const table) env) {hsc_mod_graph = mkModuleGraph (map (node . hm_iface) (eltsHpt table))}
  where
    -- The linker takes a module that is not in the graph for a package's.
    node iface = ModuleNode [] (ModSummary (mi_module iface) (mi_hsc_src iface) nowhere fingerprint0 Nothing Nothing Nothing Nothing [] [] False Nothing "" (hsc_dflags env) Nothing)
importingAll summary env = env {hsc_mod_graph = mkModuleGraph (ModuleNode (map mkNodeKey others) summary : others)}
  where
    others = [it | it@(ModuleNode _ other) <- mgModSummaries' (hsc_mod_graph env), ms_mod other /= ms_mod summary]
makeFindable env names = do
  flushFinderCaches (hsc_FC env) (hsc_unit_env env)
  mapM_ (\name -> addHomeModuleToFinder (hsc_FC env) (hsc_home_unit env) (key name) nowhere) names
  where
#if MIN_VERSION_ghc(9,12,0)
    key name = GWIB name NotBoot
#else
    key = id
#endif
preprocessed env path = either (rejected GhcDriverMessage) (pure . snd) =<< Pipeline.preprocess env path Nothing Nothing
summarise env _ path = either (rejected GhcDriverMessage) pure =<< Make.summariseFile env (hsc_home_unit env) mempty path Nothing Nothing
typechecked env action = runTcInteractive env action >>= \(messages, result) -> maybe (rejected GhcTcRnMessage messages) pure result
desugared env expr = deSugarExpr env expr >>= \(messages, result) -> maybe (rejected GhcDsMessage messages) pure result

rejected :: (a -> GhcMessage) -> Messages a -> IO b
rejected wrap = throwIO . mkSrcErr . fmap wrap
#else
withFlags flags env = env {hsc_dflags = flags}
withHomeModules table env = env {hsc_HPT = table}
importingAll _ = id
knotted = id
makeFindable env names = flushFinderCaches env >> mapM_ (\name -> addHomeModuleToFinder env name nowhere) names
preprocessed env path = either (throwIO . mkSrcErr) (pure . snd) =<< Pipeline.preprocess env path Nothing Nothing
summarise env names path = Make.downsweep env {hsc_targets = [Target (TargetFile path Nothing) False Nothing]} [] names False >>= \case
#if MIN_VERSION_ghc(9,2,0)
  [found] -> either (throwIO . mkSrcErr) (pure . emsModSummary) found
#else
  [found] -> either (throwIO . mkSrcErr) pure found
#endif
  _ -> throwIO (userError "it imports itself")
typechecked env action = orThrow =<< runTcInteractive env action
desugared env expr = orThrow =<< deSugarExpr env expr

#if MIN_VERSION_ghc(9,2,0)
orThrow :: (Messages DecoratedSDoc, Maybe a) -> IO a
orThrow (messages, result) = maybe (throwIO (mkSrcErr (getErrorMessages messages))) pure result
#else
orThrow :: (Messages, Maybe a) -> IO a
orThrow ((_, errors), result) = maybe (throwIO (mkSrcErr errors)) pure result
#endif
#endif

sourceKind :: Bool -> HscSource
sourceKind isBoot = if isBoot then HsBootFile else HsSrcFile

withExports :: [AvailInfo] -> ModIface -> ModIface
#if MIN_VERSION_ghc(9,12,0)
withExports = set_mi_exports
#else
withExports names iface = iface {mi_exports = names}
#endif

-- | Describes the given names, whether the module exports them or not.
describeModule :: HscEnv -> ModSummary -> [AvailInfo] -> TcGblEnv -> IO (ModDetails, ModIface)
describeModule env _summary names checked = do
  details <- (\it -> it {md_exports = tcg_exports checked}) <$> tidy checked {tcg_exports = names}
  (,) details <$> interface details checked
  where
#if MIN_VERSION_ghc(9,6,0)
    tidy = mkBootModDetailsTc (hsc_logger env)
    interface details = mkIfaceTc env Sf_Ignore details _summary Nothing
#elif MIN_VERSION_ghc(9,4,0)
    tidy = mkBootModDetailsTc (hsc_logger env)
    interface details = mkIfaceTc env Sf_Ignore details _summary
#else
    tidy = mkBootModDetailsTc env
    interface = mkIfaceTc env Sf_Ignore
#endif

cleanTemporaryFiles :: HscEnv -> IO ()
#if MIN_VERSION_ghc(9,4,0)
cleanTemporaryFiles env = cleanTempFiles (hsc_logger env) (hsc_tmpfs env)
#elif MIN_VERSION_ghc(9,2,0)
cleanTemporaryFiles env = cleanTempFiles (hsc_logger env) (hsc_tmpfs env) (hsc_dflags env)
#else
cleanTemporaryFiles = cleanTempFiles . hsc_dflags
#endif

-- | Nothing for an exception that is not about the source.
sourceErrors :: DynFlags -> SomeException -> Maybe [(SrcSpan, String)]
sourceErrors flags = fmap (map located . toList . errors . srcErrorMessages) . fromException
  where
    located it = (errMsgSpan it, worded (initSDocContext flags (mkErrStyle (errMsgContext it))) it)
#if MIN_VERSION_ghc(9,4,0)
    errors = getErrorMessages
    worded context it = renderWithContext context (vcat (bulleted context (message (errMsgDiagnostic it)) : map ppr (diagnosticHints (errMsgDiagnostic it))))
#if MIN_VERSION_ghc(9,8,0)
    bulleted _ = formatBulleted
#else
    bulleted = formatBulleted
#endif
    message :: GhcMessage -> DecoratedSDoc
#if MIN_VERSION_ghc(9,6,0)
    message = diagnosticMessage (defaultDiagnosticOpts @GhcMessage)
#else
    message = diagnosticMessage
#endif
#elif MIN_VERSION_ghc(9,2,0)
    errors = id
    worded context = renderWithContext context . formatBulleted context . errMsgDiagnostic
#else
    errors = id
    worded context = renderWithStyle context . formatErrDoc context . errMsgDoc
#endif

putFile :: Binary a => FilePath -> a -> IO ()
putFile path value = do
  handle <- openBinMem 65536
#if MIN_VERSION_ghc(9,12,0)
  putWithUserData QuietBinIFace NormalCompression handle value
#elif MIN_VERSION_ghc(9,2,0)
  putWithUserData QuietBinIFace handle value
#else
  putWithUserData (const (pure ())) handle value
#endif
  writeBinMem handle path

getFile :: Binary a => HscEnv -> FilePath -> IO a
#if MIN_VERSION_ghc(9,4,0)
getFile env path = getWithUserData (hsc_NC env) =<< readBinMem path
#else
getFile env path = getWithUserData (NCU (updNameCache (hsc_NC env))) =<< readBinMem path
#endif

openExisting :: FilePath -> OpenMode -> IO Fd
#if MIN_VERSION_unix(2,8,0)
openExisting path mode = openFd path mode defaultFileFlags
#else
openExisting path mode = openFd path mode Nothing defaultFileFlags
#endif
