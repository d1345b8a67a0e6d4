{-# LANGUAGE OverloadedStrings, PatternSynonyms #-}

-- | The part of JSON that crosses to and from Rust. No JSON library ships with GHC.
module Json (Json (..), pattern Tag, small, optional, malformed, receive, send) where

import Data.ByteString.Builder
import qualified Data.ByteString.Char8 as B
import Data.Char (chr, ord)
import Data.List (intersperse)
import GHC.Utils.Encoding (utf8DecodeByteString)
import Numeric (readHex)
import System.IO (Handle, hFlush)

-- | An object has one key, as a Rust enum does. A Rust struct crosses as an array.
data Json = Number !Integer | Text String | Flag Bool | Null | Array [Json] | Object B.ByteString Json
  deriving (Eq)

pattern Tag :: B.ByteString -> [Json] -> Json
pattern Tag name fields = Object name (Array fields)

small :: Int -> Json
small = Number . toInteger

optional :: (a -> Json) -> Maybe a -> Json
optional = maybe Null

malformed :: Json -> a
malformed json = errorWithoutStackTrace ("unexpected message: " ++ take 200 (show (toLazyByteString (encode json))))

send :: Handle -> Json -> IO ()
send handle json = hPutBuilder handle (encode json <> "\n") >> hFlush handle

receive :: Handle -> IO Json
receive handle = fst . decode <$> B.hGetLine handle

encode :: Json -> Builder
encode (Number n) = integerDec n
encode (Text text) = char7 '"' <> foldMap escape text <> char7 '"'
encode (Flag flag) = if flag then "true" else "false"
encode Null = "null"
encode (Array items) = char7 '[' <> mconcat (intersperse (char7 ',') (map encode items)) <> char7 ']'
encode (Object key value) = byteString "{\"" <> byteString key <> byteString "\":" <> encode value <> char7 '}'

escape :: Char -> Builder
escape c
  | c < ' ' || c == '"' || c == '\\' = "\\u" <> word16HexFixed (fromIntegral (ord c))
  | c >= '\xD800' && c <= '\xDFFF' = charUtf8 '\xFFFD'
  | otherwise = charUtf8 c

-- | Reads compact output: no white space, and no fractions.
decode :: B.ByteString -> (Json, B.ByteString)
decode input = case B.head input of
  '[' | B.head rest == ']' -> (Array [], B.tail rest)
      | otherwise -> items [] rest
  '{' | (key, value) <- B.break (== '"') (B.tail rest)
      , (json, after) <- decode (B.drop 2 value) -> (Object key json, B.tail after)
  '"' | (text, after) <- string rest -> (Text text, after)
  't' -> (Flag True, B.drop 3 rest)
  'f' -> (Flag False, B.drop 4 rest)
  'n' -> (Null, B.drop 3 rest)
  _ | Just (n, after) <- B.readInteger input -> (Number n, after)
    | otherwise -> malformed (Text (B.unpack input))
  where
    rest = B.tail input
    items done text = case decode text of
      (item, after)
        | B.head after == ',' -> items (item : done) (B.tail after)
        | otherwise -> (Array (reverse (item : done)), B.tail after)

string :: B.ByteString -> (String, B.ByteString)
string input
  | B.head stop == '"' = (utf8DecodeByteString plain, B.tail stop)
  | (text, after) <- string escapedRest = (utf8DecodeByteString plain ++ escaped : text, after)
  where
    (plain, stop) = B.break (\c -> c == '"' || c == '\\') input
    (escaped, escapedRest) = case B.index stop 1 of
      'u' -> (chr (fst (head (readHex (B.unpack (B.take 4 (B.drop 2 stop)))))), B.drop 6 stop)
      c -> (head ([meant | (letter, meant) <- zip "ntrbf" "\n\t\r\b\f", letter == c] ++ [c]), B.drop 2 stop)
