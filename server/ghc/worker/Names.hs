-- | The strings by which Rust knows GHC's names.
module Names (nameKey, knownName, remember) where

import Data.IORef
import qualified Data.Map.Strict as Map
import GHC.Plugins
import qualified GHC.Types.Name.Occurrence as Occurrence
import System.IO.Unsafe (unsafePerformIO)

-- | The defining module, a space, and the name. A name that GHC made up has its unique instead.
nameKey :: Name -> String
nameKey name = qualifier ++ ' ' : getOccString name
  where
    qualifier = maybe ('~' : show (nameUnique name)) (moduleNameString . moduleName) (nameModule_maybe name)

-- | Types and methods that Rust has been told of. Their modules may be hidden from imports.
remembered :: IORef (Map.Map (NameSpace, String) Name)
remembered = unsafePerformIO (newIORef (Map.fromList [((tcName, nameKey name), name) | name <- builtIn]))
  where
    builtIn = map tyConName [integerTyCon, listTyCon, unrestrictedFunTyCon, unitTyCon, tupleTyCon Boxed 2]
{-# NOINLINE remembered #-}

remember :: Name -> IO String
remember name = key <$ modifyIORef' remembered (Map.insert (space, key) name)
  where
    -- A constructor is only ever remembered as a promoted type.
    space = if isVarName name then Occurrence.varName else tcName
    key = nameKey name

-- | A key that Rust was not told is one of its own, and names an exposed library module.
knownName :: NameSpace -> String -> IO RdrName
knownName space key = maybe qualified Exact . Map.lookup (space, key) <$> readIORef remembered
  where
    (home, occurrence) = break (== ' ') key
    qualified = mkRdrQual (mkModuleName home) (mkOccName space (drop 1 occurrence))
