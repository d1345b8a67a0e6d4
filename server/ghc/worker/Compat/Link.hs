{-# LANGUAGE CPP #-}
{-# OPTIONS_GHC -Wno-unused-imports #-}

-- | Bytecode, and GHC's linker.
module Compat.Link
  ( CompiledByteCode, HomeModInfo, startLinker, unloadAll, compileAmong, compileConstructors, loadConstructors
  , withoutCode, runningSplices, nowhere
  ) where

import Control.Monad (void)
import Data.Time.Clock.POSIX (posixSecondsToUTCTime)
import GHC.ByteCode.Types
import GHC.Driver.Hooks (Hooks (..))
import GHC.Driver.Main
import GHC.Plugins
import GHCi.RemoteTypes (ForeignHValue)
#if MIN_VERSION_ghc(9,2,0)
import GHC.Linker.Loader
import GHC.Linker.Types
import GHC.Runtime.Interpreter
import GHC.Types.ForeignStubs (ForeignStubs (..))
import GHC.Types.HpcInfo (emptyHpcInfo)
import GHC.Unit.Home.ModInfo
import GHC.Unit.Module.ModDetails (ModDetails)
#else
import GHC.Runtime.Linker
#endif
#if MIN_VERSION_ghc(9,4,0)
import GHC.Types.Unique.DFM (emptyUDFM)
#endif
#if MIN_VERSION_ghc(9,12,0)
import GHC.Data.FlatBag (emptyFlatBag)
#endif

startLinker, unloadAll :: HscEnv -> IO ()
#if MIN_VERSION_ghc(9,2,0)
startLinker env = initLoaderState (hscInterp env) env
unloadAll env = unload (hscInterp env) env []
#else
startLinker = initDynLinker
unloadAll env = unload env []
#endif

-- | The value of an expression in which the given internal names are free.
compileAmong :: HscEnv -> [(Name, ForeignHValue)] -> CoreExpr -> IO ForeignHValue
#if MIN_VERSION_ghc(9,4,0)
compileAmong env given expr = do
  (value, _, _) <- withExtendedLoadedEnv (hscInterp env) given (hscCompileCoreExpr' env noSrcSpan expr)
#if MIN_VERSION_ghc(9,8,0)
  -- The linker would keep each value for ever, under a name that GHC has just made up.
  held <- foldMap (map fst . nonDetNameEnvElts . closure_env . linker_env) <$> getLoaderState (hscInterp env)
  deleteFromLoadedEnv (hscInterp env) (filter (not . isExternalName) held)
#endif
  pure value
#elif MIN_VERSION_ghc(9,2,0)
compileAmong env given = withExtendedLoadedEnv (hscInterp env) given . hscCompileCoreExpr' env noSrcSpan
#else
compileAmong env given = withExtendedLinkEnv (hsc_dynLinker env) given . hscCompileCoreExpr' env noSrcSpan
#endif

compileConstructors :: HscEnv -> TyCon -> IO CompiledByteCode
#if MIN_VERSION_ghc(9,12,0)
compileConstructors env tyCon = snd <$> hscInteractive env (mkCgInteractiveGuts guts) nowhere
#elif MIN_VERSION_ghc(9,6,0)
compileConstructors env tyCon = (\(_, code, _) -> code) <$> hscInteractive env (mkCgInteractiveGuts guts) nowhere
#else
compileConstructors env tyCon = (\(_, code, _) -> code) <$> hscInteractive env guts nowhere
#endif
  where
    owner = nameModule (tyConName tyCon)
#if MIN_VERSION_ghc(9,12,0)
    guts = CgGuts owner [tyCon] [] [] NoStubs [] mempty Nothing []
#elif MIN_VERSION_ghc(9,4,0)
    guts = CgGuts owner [tyCon] [] [] NoStubs [] mempty (emptyHpcInfo False) Nothing []
#else
    guts = CgGuts owner [tyCon] [] NoStubs [] [] (emptyHpcInfo False) Nothing []
#endif

loadConstructors :: HscEnv -> Module -> CompiledByteCode -> IO ()
#if MIN_VERSION_ghc(9,12,0)
loadConstructors env owner = void . loadDecls (hscInterp env) env noSrcSpan . Linkable (posixSecondsToUTCTime 0) owner . pure . BCOs
#elif MIN_VERSION_ghc(9,2,0)
loadConstructors env _ = void . loadDecls (hscInterp env) env noSrcSpan
#else
loadConstructors env _ = linkDecls env noSrcSpan
#endif

-- | GHC's linker insists on code for each module, but "Link" supplies all that is run.
withoutCode :: ModIface -> ModDetails -> HomeModInfo
withoutCode iface details = HomeModInfo iface details code
  where
#if MIN_VERSION_ghc(9,12,0)
    code = justBytecode (Linkable (posixSecondsToUTCTime 0) (mi_module iface) (pure (BCOs nothing)))
    nothing = CompiledByteCode emptyFlatBag emptyNameEnv [] emptyNameEnv Nothing []
#elif MIN_VERSION_ghc(9,6,0)
    code = HomeModLinkable (Just (LM (posixSecondsToUTCTime 0) (mi_module iface) [])) Nothing
#else
    code = Just (LM (posixSecondsToUTCTime 0) (mi_module iface) [])
#endif

-- | Has Template Haskell get its values from this function.
runningSplices :: (CoreExpr -> IO ForeignHValue) -> HscEnv -> HscEnv
#if MIN_VERSION_ghc(9,4,0)
runningSplices link env = env {hsc_hooks = (hsc_hooks env) {hscCompileCoreExprHook = Just (\_ _ -> fmap needingNothing . link)}}
  where
    needingNothing value = (value, [], emptyUDFM)
#elif MIN_VERSION_ghc(9,2,0)
runningSplices link env = env {hsc_hooks = (hsc_hooks env) {hscCompileCoreExprHook = Just (\_ _ -> link)}}
#else
runningSplices link env = env {hsc_dflags = flags {hooks = (hooks flags) {hscCompileCoreExprHook = Just (\_ _ -> link)}}}
  where
    flags = hsc_dflags env
#endif

nowhere :: ModLocation
#if MIN_VERSION_ghc(9,4,0)
nowhere = ModLocation Nothing "" "" "" "" ""
#else
nowhere = ModLocation Nothing "" "" ""
#endif
