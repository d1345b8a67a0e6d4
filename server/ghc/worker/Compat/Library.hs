{-# LANGUAGE LambdaCase #-}

-- | Rust knows the libraries as they were with GHC 9.0. This gives later ones the same look.
module Compat.Library (libraryName, hasGainedCallStack, wholeLiteral, tagOperation) where

import Data.Char (isDigit)
import Data.List (isPrefixOf, stripPrefix)
import qualified Data.Map.Strict as Map
import Data.Maybe (fromMaybe)
import GHC.Plugins

-- | The module and the text that a library's name had. No two things may be given the same pair,
-- unless they mean the same. The old module must still export it, for Rust asks for names too.
libraryName :: Name -> Module -> String -> (String, String)
libraryName name owner text = case (home, text) of
  ("GHC.Types", "List") -> (home, "[]")
  ("GHC.Tuple", _) | Just commas <- tuple "" text -> (home, "(" ++ commas ++ ")")
  ("GHC.Classes", _) | Just constraints <- constraintTuple text -> (home, constraints)
  -- These have been counted from 0 since they were wired in.
  ("GHC.Classes", '$' : 'p' : rest) | isWiredInName name, (digits@(_ : _), cls) <- span isDigit rest ->
    (home, "$p" ++ show (read digits + 1 :: Int) ++ fromMaybe cls (constraintTuple cls))
  _ -> (Map.findWithDefault home (home, text) movedNames, text)
  where
    home = oldModule (moduleNameString (moduleName owner))
    constraintTuple = fmap (\commas -> "(%" ++ commas ++ "%)") . tuple "C"
    tuple prefix spelt = stripPrefix prefix spelt >>= \case
      "Unit" -> Just ""
      other | Just digits@(_ : _) <- stripPrefix "Tuple" other, all isDigit digits -> Just (replicate (read digits - 1) ',')
      _ -> Nothing

oldModule :: String -> String
oldModule name = Map.findWithDefault public public movedModules
  where
    -- Since 9.10, base only exports what ghc-internal defines.
    public = case stripPrefix "GHC.Internal." name of
      Just rest | takeWhile (/= '.') rest `elem` hierarchies -> rest
                | otherwise -> "GHC." ++ rest
      Nothing -> name
    hierarchies = ["Control", "Data", "Debug", "Foreign", "Numeric", "System", "Text", "Type", "Unsafe"]

movedModules :: Map.Map String String
movedModules = Map.fromList
  [ ("Data.ByteString.Internal.Type", "Data.ByteString.Internal")
  , ("GHC.Bits", "Data.Bits")
  , ("GHC.Functor.ZipList", "Control.Applicative")
  , ("GHC.IsList", "GHC.Exts")
  , ("GHC.Tuple.Prim", "GHC.Tuple")
  ]

movedNames :: Map.Map (String, String) String
movedNames = Map.fromList [((new, text), old) | (new, old, texts) <- moves, text <- words texts]
  where
    moves =
      [ ("Data.ByteString.Internal", "Data.ByteString", "empty")
      , ("Data.ByteString.Lazy.Internal", "Data.ByteString.Lazy", "fromStrict toStrict")
      , ("Data.Text.Internal", "Data.Text", "append pack")
      , ("Data.Text.Internal.Reverse", "Data.Text", "reverse")
      , ("GHC.Base", "Data.Void", "Void absurd vacuous")
      , ("GHC.Magic", "GHC.Prim", "dataToTag#")
      ]

-- | Whether a call stack that is passed to this function is one that it once did without.
hasGainedCallStack :: String -> Bool
hasGainedCallStack key = any (`isPrefixOf` key) ["GHC.List ", "Data.OldList ", "Data.List.NonEmpty ", "Data.Text", "Data.ByteString", "GHC.Exception throw", "GHC.IO throwIO", "GHC.IO.Exception ioError"]

-- | Since 9.4, an @Integer@ or a @Natural@ is written with its constructor.
wholeLiteral :: CoreExpr -> Maybe Integer
wholeLiteral = \case
  App (Var v) (Lit (LitNumber _ n)) | Just con <- isDataConId_maybe v, dataConTyCon con `elem` [integerTyCon, naturalTyCon] ->
    Just (if con == integerINDataCon then negate n else n)
  _ -> Nothing

-- | For a call that converts between a constructor and its number: the primitive's key, the type,
-- and the operands. Since 9.10, a levity comes before the type and a dictionary after it.
tagOperation :: String -> [CoreExpr] -> Maybe (String, Type, [CoreExpr])
tagOperation key arguments = case (reverse types, key) of
  (Type ty : _, "GHC.Prim tagToEnum#") -> Just (key, ty, rest)
  (Type ty : _, "GHC.Prim dataToTag#") -> toTag ty
  -- Derived instances of a type with many constructors use this.
  (Type ty : _, "GHC.Base getTag") | maybe False isDataTyCon (tyConAppTyCon_maybe ty) -> toTag ty
  _ -> Nothing
  where
    (types, rest) = span isTypeArg arguments
    toTag ty = Just ("GHC.Prim dataToTag#", ty, filter (not . isPredTy . exprType) rest)
