{-# LANGUAGE LambdaCase, OverloadedStrings #-}

-- | Builds inputs, evaluates them and reports what it saw. Runs only in a forked child.
-- Values are untyped here: Rust sends well-typed terms, and codecs that match them.
module Runner (Handles, serve, hitBranch, sawComparison) where

import Control.Exception
import Control.Monad
import Data.Array (Array, listArray, (!))
import Data.Char (chr, ord)
import Data.IORef
import qualified Data.IntMap.Strict as IntMap
import Data.List (foldl')
import GHC.Exts (Any)
import GHC.Float
import Json
import System.IO (Handle)
import System.IO.Unsafe (unsafePerformIO)
import System.Mem
import Unsafe.Coerce (unsafeCoerce)

type Handles = IntMap.IntMap Any

-- | How to take one step into a value. Numbers refer to other codecs.
data Codec
  = Leaf (Any -> Json)
  | List Int
  | Data (Any -> (Int, [Any])) (Array Int [Int])
  | Via Any Int
  | Probed
  | Opaque

data Context = Context {handles :: Handles, codecs :: Array Int Codec}

-- | Thrown by the stand-in for a value that cannot be generated.
data NeedsValue = NeedsValue deriving (Show)

instance Exception NeedsValue

serve :: Handles -> Handle -> Handle -> IO ()
serve table requests replies = loop (Context table (indexed []))
  where
    loop context = receive requests >>= \case
      Object "Codecs" (Array list) -> loop context {codecs = indexed (map (codec table) list)}
      Tag "Run" [Number bytes, Number nodes, Array jobs] -> do
        forM_ jobs (send replies <=< run context bytes (fromInteger nodes))
        loop context
      other -> malformed other

indexed :: [a] -> Array Int a
indexed items = listArray (0, length items - 1) items

codec :: Handles -> Json -> Codec
codec table = \case
  Text "Int" -> Leaf (small . unsafeCoerce)
  Text "Integer" -> Leaf (integer . unsafeCoerce)
  Text "Char" -> Leaf (small . ord . unsafeCoerce)
  Text "Double" -> Leaf (double . unsafeCoerce)
  Text "Float" -> Leaf (double . float2Double . unsafeCoerce)
  Object "List" element -> List (index element)
  Tag "Data" [view, Array constructors] ->
    Data (unsafeCoerce (table IntMap.! index view)) (indexed [map index fields | Array fields <- constructors])
  Tag "Via" [function, content] -> Via (table IntMap.! index function) (index content)
  Text "Probed" -> Probed
  Text "Opaque" -> Opaque
  other -> malformed other
  where
    double = Number . toInteger . castDoubleToWord64
    integer n
      | abs n < 2 ^ (62 :: Int) = Number n
      | abs n < longestInteger, digits <- show n = length digits `seq` Text digits
      | otherwise = Null

-- | Printing anything longer would cost more than computing it did.
longestInteger :: Integer
longestInteger = 10 ^ (20000 :: Int)

index :: Json -> Int
index (Number n) = fromInteger n
index other = malformed other

apply :: Any -> Any -> Any
apply = unsafeCoerce

build :: Context -> [Any] -> Json -> Any
build context = go
  where
    go scope = \case
      Object "Int" n -> unsafeCoerce (index n)
      Object "Integer" (Number n) -> unsafeCoerce n
      Object "Char" n -> unsafeCoerce (chr (index n))
      Object "Double" (Number bits) -> unsafeCoerce (castWord64ToDouble (fromInteger bits))
      Object "Float" (Number bits) -> unsafeCoerce (castWord32ToFloat (fromInteger bits))
      Object "List" (Array items) -> unsafeCoerce (map (go scope) items)
      Object "Cycle" (Array items) -> unsafeCoerce (cycle (map (go scope) items))
      Object "Handle" n -> handles context IntMap.! index n
      Object "Apply" (Array (function : arguments)) -> foldl' apply (go scope function) (map (go scope) arguments)
      Object "Lambda" body -> unsafeCoerce (\argument -> go (argument : scope) body)
      Object "Variable" position -> scope !! index position
      Tag "Match" [subject, shape, wanted, yes, no] ->
        go scope (if matches context (index shape) (go scope subject) wanted then yes else no)
      Text "Undefined" -> errorWithoutStackTrace "Prelude.undefined"
      Text "Missing" -> throw NeedsValue
      other -> malformed other

-- | Evaluates the outermost constructor, and gives its token and its fields.
inspect :: Context -> Int -> Any -> (Json, [(Int, Any)])
inspect context shape value = case codecs context ! shape of
  Leaf token -> let leaf = token value in leaf `seq` (leaf, [])
  List element -> case unsafeCoerce value of
    [] -> (small 0, [])
    x : rest -> (small 1, [(element, x), (shape, unsafeCoerce (rest :: [Any]))])
  Data view fields -> case view value of
    (tag, values) -> (small tag, zip (fields ! tag) values)
  Via function content -> inspect context content (apply function value)
  _ -> (Null, [])

matches :: Context -> Int -> Any -> Json -> Bool
matches context shape value (Array (wanted : patterns)) = case inspect context shape value of
  (token, fields) -> token == wanted && and (zipWith (uncurry (matches context)) fields patterns)
matches _ _ _ _ = True

run :: Context -> Integer -> Int -> Json -> IO Json
run context bytes nodes (Array [term, shape, Array probes]) = do
  tokens <- newIORef []
  writeIORef branches IntMap.empty
  writeIORef comparisons IntMap.empty
  let table = IntMap.fromList [(index at, (build context [] probe, index result)) | Array [at, probe, result] <- probes]
      observed = observe context table (\token -> modifyIORef' tokens (token :)) nodes (index shape) (build context [] term)
  setAllocationCounter (fromInteger bytes)
  ending <- try (bracket_ enableAllocationLimit disableAllocationLimit observed)
  left <- getAllocationCounter
  seen <- readIORef tokens
  hits <- readIORef branches
  operands <- readIORef comparisons
  pure $ Array
    [ Text (either (\e -> if needsValue e then "NeedsValue" else "Exhausted") (const "Complete") ending)
    , Array (reverse seen)
    , Number (case ending of Left _ -> bytes; Right _ -> bytes - toInteger left)
    , Array [Array [small branch, small count] | (branch, count) <- IntMap.toList hits]
    , Array [Array [small site, Number a, Number b] | (site, (a, b)) <- IntMap.toList operands]
    ]
run _ _ _ other = malformed other

-- | Emits a value's tokens in pre-order, and gives back the nodes it did not spend.
observe :: Context -> IntMap.IntMap (Any, Int) -> (Json -> IO ()) -> Int -> Int -> Any -> IO Int
observe context probes emit = go 0
  where
    go :: Int -> Int -> Int -> Any -> IO Int
    go depth nodes _ _ | nodes <= 0 || depth > deepest = max 0 nodes <$ emit Null
    go depth nodes shape value = case codecs context ! shape of
      Probed | Just (probe, result) <- IntMap.lookup shape probes -> emit (small 0) >> go (depth + 1) (nodes - 1) result (apply probe value)
      Opaque -> do
        forced <- try (evaluate value)
        case forced of
          Left e | exhausted e -> throwIO e
          _ -> nodes <$ emit (Flag (either needsValue (const False) forced))
      _ -> try (evaluate (inspect context shape value)) >>= \case
        Right (token, fields) -> emit token >> children (depth + nesting shape) (nodes - 1) fields
        Left e | exhausted e || needsValue e -> throwIO e
               | otherwise -> describe e >>= emit . Array . pure . Text >> pure (nodes - 1)
    children _ nodes [] = pure nodes
    children depth nodes [(shape, value)] = go depth nodes shape value
    -- An eighth is held back, so that an infinite field does not hide the ones after it.
    children depth nodes ((shape, value) : later) = do
      let held = nodes `div` 8
      left <- go depth (nodes - held) shape value
      children depth (left + held) later
    -- Rust reads a list flat, and anything else by recursion.
    nesting shape = case codecs context ! shape of
      List _ -> 0
      Via _ _ -> 0
      _ -> 1
    deepest = 5000

needsValue :: SomeException -> Bool
needsValue e | Just NeedsValue <- fromException e = True
             | otherwise = False

exhausted :: SomeException -> Bool
exhausted e
  | Just (SomeAsyncException _) <- fromException e = True
  | Just NonTermination <- fromException e = True
  | Just BlockedIndefinitelyOnMVar <- fromException e = True
  | otherwise = False

-- | Leaves source positions out: any edit moves them.
describe :: SomeException -> IO String
describe e@(SomeException thrown) = try (evaluate (foldr seq text text)) >>= \case
  Left inner | exhausted inner || needsValue inner -> throwIO inner
             | otherwise -> pure "(its message fails too)"
  Right forced -> pure forced
  where
    text = take 300 message
    message
      | Just (ErrorCall reason) <- fromException e = reason
      | Just (PatternMatchFail _) <- fromException e = "non-exhaustive patterns"
      | Just (AssertionFailed _) <- fromException e = "assertion failed"
      | Just (NoMethodError _) <- fromException e = "missing method"
      | Just (RecConError _) <- fromException e = "missing field"
      | otherwise = displayException thrown

branches :: IORef (IntMap.IntMap Int)
branches = unsafePerformIO (newIORef IntMap.empty)
{-# NOINLINE branches #-}

-- | The closest operands that each comparison has had.
comparisons :: IORef (IntMap.IntMap (Integer, Integer))
comparisons = unsafePerformIO (newIORef IntMap.empty)
{-# NOINLINE comparisons #-}

hitBranch :: Int -> ()
hitBranch branch = unsafePerformIO (modifyIORef' branches (IntMap.insertWith (+) branch 1))
{-# NOINLINE hitBranch #-}

-- | Wraps a strict comparison. Its kind is 0 for Int, 1 for Integer and 2 for Char.
sawComparison :: Int -> Int -> (Any -> Any -> Any) -> Any -> Any -> Any
sawComparison site kind operator left right = unsafePerformIO $ do
  a <- evaluate (number left)
  b <- evaluate (number right)
  when (max (abs a) (abs b) <= toInteger (maxBound :: Int)) $
    modifyIORef' comparisons (IntMap.insertWith closer site (a, b))
  pure (operator left right)
  where
    number value = case kind of
      0 -> toInteger (unsafeCoerce value :: Int)
      1 -> unsafeCoerce value
      _ -> toInteger (ord (unsafeCoerce value))
    closer new old = if gap new < gap old then new else old
    gap (a, b) = abs (a - b)
{-# NOINLINE sawComparison #-}
