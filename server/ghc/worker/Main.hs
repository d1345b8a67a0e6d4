{-# LANGUAGE LambdaCase, OverloadedStrings #-}

-- | The resident GHC: answers one line of JSON with another. It compiles the user's code, and
-- forks a runner to evaluate it.
module Main (main) where

import Compat
import Compile
import Constructors
import Control.Concurrent (myThreadId)
import Control.Exception
import Control.Monad
import Data.IORef
import Data.List (intercalate, (\\))
import qualified Data.IntMap.Lazy as Lazy
import qualified Data.IntMap.Strict as IntMap
import qualified Data.Map.Strict as Map
import ExportType (declaration)
import GHC (Ghc, getSession, runGhc, setProgramDynFlags, setSessionDynFlags)
import GHC.Driver.Monad (Session (..), reflectGhc)
import GHC.Exts (Any)
import GHC.IO.Encoding (setFileSystemEncoding, setLocaleEncoding)
import GHC.Plugins hiding (Unit, (<>))
import Home (compiled, write)
import Json
import Link (Linker, newLinker)
import Resolve
import Runner (Handles, serve)
import System.Environment (getArgs)
import System.Exit (ExitCode (..))
import System.IO
import System.Posix hiding (Null)
import Unit

foreign import ccall "samewise_become_runner" becomeRunner :: IO ()

data Worker = Worker
  { -- | Sees every installed package.
    root :: HscEnv
  , -- | By the options that they were made from. Choosing packages takes a while.
    sessions :: IORef (Map.Map [String] HscEnv)
  , linker :: Linker
  , homes :: Homes
  , units :: IORef (IntMap.IntMap Unit)
  , -- | By the unit that they were resolved in, and go with.
    handles :: IORef (IntMap.IntMap Handles)
  , lastHandle :: IORef Int
  , channels :: [Fd]
  }

main :: IO ()
main = do
  setLocaleEncoding utf8 >> setFileSystemEncoding utf8
  directory : options <- getArgs
  -- Template Haskell and the user's code must not read or write the protocol.
  descriptors <- traverse dup [stdInput, stdOutput]
  forM_ descriptors $ \fd -> setFdOption fd CloseOnExec True
  nothing <- openExisting "/dev/null" ReadWrite
  mapM_ (dupTo nothing) [stdInput, stdOutput]
  [requests, replies] <- traverse binaryHandle descriptors
  runGhc (Just directory) $ do
    defaults <- getSession
    flags <- liftIO (parseFlags defaults (hsc_dflags defaults) options)
    _ <- setSessionDynFlags (acceptedFlags flags)
    plain <- plainSession
    let env = plain {hsc_IC = emptyInteractiveContext (hsc_dflags plain)}
    liftIO $ do
      startLinker env
      known <- newIORef Map.empty
      libraries <- assemble env known [] []
      worker <- Worker env <$> newIORef Map.empty <*> newLinker <*> pure known <*> newIORef (IntMap.singleton 0 libraries) <*> newIORef IntMap.empty <*> newIORef 0 <*> pure descriptors
      loop worker requests replies

plainSession :: Ghc HscEnv
plainSession = (\env -> withPlainFlags (hsc_dflags env) env) <$> getSession

binaryHandle :: Fd -> IO Handle
binaryHandle fd = do
  opened <- fdToHandle fd
  hSetBinaryMode opened True
  opened <$ hSetBuffering opened (BlockBuffering Nothing)

-- | SIGUSR1 abandons the request in progress. Every request gets exactly one reply.
loop :: Worker -> Handle -> Handle -> IO ()
loop worker requests replies = do
  me <- myThreadId
  working <- newIORef False
  _ <- installHandler sigUSR1 (Catch (readIORef working >>= (`when` throwTo me UserInterrupt))) Nothing
  forever $ do
    request <- receive requests
    reply <- try (bracket_ (writeIORef working True) (writeIORef working False >> scheduleAlarm 0) (answer worker request))
    send replies =<< either (failure worker) (pure . Object "Done") reply

failure :: Worker -> SomeException -> IO Json
failure worker e@(SomeException inner)
  | Just UserInterrupt <- fromException e = pure (Text "Interrupted")
  | Just errors <- sourceErrors (hsc_dflags (root worker)) e = pure (Object "Rejected" (Array (map located errors)))
  | Just (SomeAsyncException _) <- fromException e = throwIO e
  | otherwise = pure (Object "Rejected" (Array [Array [Null, Text (displayException inner)]]))
  where
    located (at, message) = Array [place at, Text message]
    place (RealSrcSpan at _) = Array [Text (unpackFS (srcSpanFile at)), small (srcSpanStartLine at), small (srcSpanStartCol at)]
    place _ = Null

answer :: Worker -> Json -> IO Json
answer worker = \case
  Tag "Preprocess" [Array options, Text directory, Text path] -> do
    env <- withOptions worker options
    Text <$> preprocess env directory path
  Tag "Compile" [Text key, Array options, Array imports, Text directory, Text path, Flag boot, Number branch, Flag isStored, Number seconds] -> do
    -- Nobody may be waiting any more, and a splice can loop where no exception reaches it.
    _ <- scheduleAlarm (fromInteger seconds)
    env <- withOptions worker options
    -- What a splice evaluates is shared with no unit.
    unit <- assemble env (homes worker) [] imports
    enter unit
    (made, surface, core) <- compile (linker worker) unit (Source directory path boot (fromInteger branch))
    if isStored then write directory (compiled made) else modifyIORef' (homes worker) (Map.insert key made)
    pure (Array [Text surface, core])
  Tag "Assemble" [Number new, Array options, Array listed] | Array (Text key : _) <- last listed -> do
    env <- withOptions worker options
    others <- IntMap.elems <$> readIORef (units worker)
    unit <- assemble env (homes worker) others listed
    enter unit
    context <- scopeOf unit . (Map.! key) =<< readIORef (homes worker)
    Null <$ modifyIORef' (units worker) (IntMap.insert (fromInteger new) unit {scope = context})
  Object "Evict" (Array keys) -> Null <$ forM_ [key | Text key <- keys] (modifyIORef' (homes worker) . Map.delete)
  Object "Forget" (Array numbers) -> do
    forM_ [fromInteger n | Number n <- numbers] $ \n ->
      modifyIORef' (units worker) (IntMap.delete n) >> modifyIORef' (handles worker) (IntMap.delete n)
    pure Null
  Tag "Declaration" [Number n, Text key] -> inUnit n $ \unit -> do
    tyCon <- findType unit key
    declaration tyCon >>= \case
      Null -> pure Null
      declared -> (\kept -> Array [declared, kept]) <$> (keep n =<< codecFunctions (linker worker) unit tyCon)
  Tag "Constructors" [Number n, Text key] -> inUnit n $ \unit -> constructorSignatures =<< findType unit key
  Tag "Resolve" [Number n, subject] -> inUnit n $ \unit -> keep n . pure =<< resolve (linker worker) unit False subject
  Tag "Instrument" [Number n, Array subjects] -> inUnit n $ \unit -> keep n =<< traverse (resolve (linker worker) unit True) subjects
  Tag "Satisfiable" [Number n, constraint] -> inUnit n $ \unit -> Flag <$> satisfiable unit constraint
  Tag "Spellings" [Number n, Flag isType, Text name] -> inUnit n $ \unit -> spellings unit isType name
  Tag "Fork" [Text requests, Text replies] -> small . fromIntegral <$> forkRunner worker requests replies
  Object "Reap" (Number runner) -> Null <$ getProcessStatus True False (fromInteger runner)
  other -> malformed other
  where
    unitAt n = (IntMap.! fromInteger n) <$> readIORef (units worker)
    inUnit n action = unitAt n >>= \unit -> enter unit >> action unit
    keep :: Integer -> [Any] -> IO Json
    keep owner values = fmap Array . forM values $ \value -> do
      n <- atomicModifyIORef' (lastHandle worker) (\previous -> (previous + 1, previous + 1))
      small n <$ modifyIORef' (handles worker) (IntMap.insertWith IntMap.union (fromInteger owner) (Lazy.singleton n value))

-- | The root's own context stays, for the source that samewise writes.
withOptions :: Worker -> [Json] -> IO HscEnv
withOptions worker [] = pure (root worker)
withOptions worker listed = do
  env <- maybe make pure . Map.lookup options =<< readIORef (sessions worker)
  env <$ modifyIORef' (sessions worker) (Map.insert options env)
  where
    options = [option | Text option <- listed]
    -- GHC can only be told which of a package's modules to show.
    translated option = case words option of
      "-hide-modules" : unit : hidden | Just package <- lookupUnitId (packagesOf (root worker)) (stringToUnitId unit) ->
        ["-package-id", unit ++ " (" ++ intercalate ", " (map (moduleNameString . fst) (unitExposedModules package) \\ hidden) ++ ")"]
      _ -> [option]
    make = do
      flags <- parseFlags (root worker) (hsc_dflags (root worker)) {packageFlags = []} (concatMap translated options)
      reflectGhc (setProgramDynFlags (acceptedFlags flags) >> plainSession) . Session =<< newIORef (root worker)

forkRunner :: Worker -> FilePath -> FilePath -> IO ProcessID
forkRunner worker requestPath replyPath = do
  table <- IntMap.unions . IntMap.elems <$> readIORef (handles worker)
  bracket (sequence [openExisting requestPath ReadOnly, openExisting replyPath WriteOnly]) (mapM_ closeFd) $ \pipes ->
    forkProcess . (`finally` exitImmediately (ExitFailure 1)) $ do
      becomeRunner
      _ <- dupTo stdOutput stdError
      mapM_ closeFd (channels worker)
      [requests, replies] <- traverse binaryHandle pipes
      serve table requests replies
