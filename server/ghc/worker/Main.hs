{-# LANGUAGE LambdaCase, OverloadedStrings #-}

-- | The resident GHC: answers one line of JSON with another. It compiles the user's code, and
-- forks a runner to evaluate it.
module Main (main) where

import Compile
import Control.Concurrent (myThreadId)
import Control.Exception
import Control.Monad
import Data.Foldable (toList)
import Data.IORef
import qualified Data.IntMap.Lazy as Lazy
import qualified Data.IntMap.Strict as IntMap
import ExportType (declaration)
import GHC (getSession, getSessionDynFlags, parseDynamicFlags, runGhc, setSessionDynFlags)
import GHC.Exts (Any)
import GHC.IO.Encoding (setFileSystemEncoding, setLocaleEncoding)
import GHC.Plugins hiding (Unit, (<>))
import GHC.Utils.Error
import Json
import Resolve
import Runner (Handles, serve)
import System.Environment (getArgs)
import System.Exit (ExitCode (..))
import System.IO
import System.Posix hiding (Null)
import Unit

foreign import ccall "samewise_become_runner" becomeRunner :: IO ()

data Worker = Worker
  { root :: Unit
  , units :: IORef (IntMap.IntMap Unit)
  , -- | By the unit that they were resolved in, and go with.
    handles :: IORef (IntMap.IntMap Handles)
  , lastHandle :: IORef Int
  , channels :: [Fd]
  }

main :: IO ()
main = do
  setLocaleEncoding utf8 >> setFileSystemEncoding utf8
  libraries : options <- getArgs
  -- Template Haskell and the user's code must not read or write the protocol.
  descriptors <- traverse dup [stdInput, stdOutput]
  forM_ descriptors $ \fd -> setFdOption fd CloseOnExec True
  nothing <- openFd "/dev/null" ReadWrite Nothing defaultFileFlags
  mapM_ (dupTo nothing) [stdInput, stdOutput]
  [requests, replies] <- traverse binaryHandle descriptors
  runGhc (Just libraries) $ do
    defaults <- getSessionDynFlags
    (flags, _, _) <- parseDynamicFlags defaults (map noLoc options)
    _ <- setSessionDynFlags (plainFlags flags) {importPaths = []}
    env <- getSession
    liftIO $ do
      unit <- rootUnit env
      worker <- Worker unit <$> newIORef (IntMap.singleton 0 unit) <*> newIORef IntMap.empty <*> newIORef 0 <*> pure descriptors
      loop worker requests replies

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
failure worker e
  | Just UserInterrupt <- fromException e = pure (Text "Interrupted")
  | Just errors <- fromException e = pure (Object "Rejected" (Array (map located (toList (srcErrorMessages errors)))))
  | Just (SomeAsyncException _) <- fromException e = throwIO e
  | otherwise = pure (Object "Rejected" (Array [Array [Null, Text (displayException e)]]))
  where
    located message = Array [place (errMsgSpan message), Text (worded message)]
    place (RealSrcSpan at _) = Array [Text (unpackFS (srcSpanFile at)), small (srcSpanStartLine at), small (srcSpanStartCol at)]
    place _ = Null
    worded message =
      let context = initSDocContext (hsc_dflags (session (root worker))) (mkErrStyle (errMsgContext message))
       in renderWithStyle context (formatErrDoc context (errMsgDoc message))

answer :: Worker -> Json -> IO Json
answer worker = \case
  Tag "Compile" [Number new, Number base, Text folder, Text file, Number seconds] -> do
    -- Nobody may be waiting any more, and a splice can loop where no exception reaches it.
    _ <- scheduleAlarm (fromInteger seconds)
    fresh <- derive =<< unitAt base
    (unit, modules) <- linking (root worker) fresh (compile fresh folder file)
    modifyIORef' (units worker) (IntMap.insert (fromInteger new) unit)
    pure (Array modules)
  Object "Forget" (Array numbers) -> do
    forM_ [fromInteger n | Number n <- numbers] $ \n ->
      modifyIORef' (units worker) (IntMap.delete n) >> modifyIORef' (handles worker) (IntMap.delete n)
    pure Null
  Tag "Declaration" [Number n, Text key] -> inUnit n $ \unit -> do
    tyCon <- findType unit key
    declaration tyCon >>= \case
      Null -> pure Null
      declared -> (\kept -> Array [declared, kept]) <$> (keep n =<< codecFunctions unit tyCon)
  Tag "Resolve" [Number n, subject] -> inUnit n $ \unit -> keep n . pure =<< resolve unit subject
  Tag "Instrument" [Number n, Array subjects] -> inUnit n $ \unit -> keep n =<< instrumented unit subjects
  Tag "Satisfiable" [Number n, constraint] -> inUnit n $ \unit -> Flag <$> satisfiable unit constraint
  Tag "Spellings" [Number n, Flag isType, Text name] -> inUnit n $ \unit -> spellings unit isType name
  Tag "Fork" [Text requests, Text replies] -> small . fromIntegral <$> forkRunner worker requests replies
  Object "Reap" (Number runner) -> Null <$ getProcessStatus True False (fromInteger runner)
  other -> malformed other
  where
    unitAt n = (IntMap.! fromInteger n) <$> readIORef (units worker)
    inUnit n action = unitAt n >>= \unit -> linking (root worker) unit (action unit)
    keep :: Integer -> [Any] -> IO Json
    keep owner values = fmap Array . forM values $ \value -> do
      n <- atomicModifyIORef' (lastHandle worker) (\previous -> (previous + 1, previous + 1))
      small n <$ modifyIORef' (handles worker) (IntMap.insertWith IntMap.union (fromInteger owner) (Lazy.singleton n value))

forkRunner :: Worker -> FilePath -> FilePath -> IO ProcessID
forkRunner worker requestPath replyPath = do
  table <- IntMap.unions . IntMap.elems <$> readIORef (handles worker)
  let open path mode = openFd path mode Nothing defaultFileFlags
  bracket (sequence [open requestPath ReadOnly, open replyPath WriteOnly]) (mapM_ closeFd) $ \pipes ->
    forkProcess . (`finally` exitImmediately (ExitFailure 1)) $ do
      becomeRunner
      _ <- dupTo stdOutput stdError
      mapM_ closeFd (channels worker)
      [requests, replies] <- traverse binaryHandle pipes
      serve table requests replies
