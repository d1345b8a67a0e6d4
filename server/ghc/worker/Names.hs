-- | The strings by which Rust knows GHC's names.
module Names (nameKey, keyIn, isLibrary, knownName, remember, remembering, rememberAll, setHomeModules) where

import Compat
import Data.IORef
import qualified Data.Map.Strict as Map
import GHC.Plugins
import qualified GHC.Types.Name.Occurrence as Occurrence
import System.IO.Unsafe (unsafePerformIO)

-- | The defining module, a space, and the name.
nameKey :: Name -> String
nameKey name = spelt name (getOccString name)

spelt :: Name -> String -> String
spelt name text = case nameModule_maybe name of
  Just owner | isLibrary name, (home, old) <- libraryName name owner text -> home ++ ' ' : old
  owner -> maybe "~" (moduleNameString . moduleName) owner ++ ' ' : text

isLibrary :: Name -> Bool
isLibrary = maybe False ((/= mainUnit) . moduleUnit) . nameModule_maybe

-- | As 'nameKey', but a name that GHC made up in this module has its unique too.
keyIn :: Module -> Id -> String
keyIn home v
  | isExternalName name = spelt name (variableName v)
  | otherwise = '~' : moduleNameString (moduleName home) ++ '~' : show (nameUnique name) ++ ' ' : getOccString name
  where
    name = idName v

data Memory = Memory
  { -- | Types and methods that Rust has been told of. Their modules may be hidden from imports.
    -- The flag tells the project's from a library's.
    byKey :: !(Map.Map (Bool, NameSpace, String) Name)
  , seen :: !NameSet
  , recent :: !NameSet
  , isOurs :: ModuleName -> Bool
  }

memory :: IORef Memory
memory = unsafePerformIO (newIORef (foldr add (Memory Map.empty emptyNameSet emptyNameSet (const False)) builtIn))
  where
    builtIn = map tyConName [boolTyCon, charTyCon, intTyCon, doubleTyCon, integerTyCon, listTyCon, unrestrictedFunTyCon, unitTyCon, tupleTyCon Boxed 2]
{-# NOINLINE memory #-}

add :: Name -> Memory -> Memory
add name known
  | name `elemNameSet` seen known = known
  | otherwise = known {byKey = Map.insert (isHome, space, nameKey name) name (byKey known), seen = extendNameSet (seen known) name}
  where
    isHome = fmap moduleUnit (nameModule_maybe name) == Just mainUnit
    -- A constructor is only ever remembered as a promoted type.
    space = if isVarName name then Occurrence.varName else tcName

remember :: Name -> IO String
remember name = nameKey name <$ modifyIORef' memory (\known -> add name known {recent = extendNameSet (recent known) name})

rememberAll :: [Name] -> IO ()
rememberAll = mapM_ remember

-- | Also gives the names that the action told of.
remembering :: IO a -> IO (a, [Name])
remembering action = do
  modifyIORef' memory (\known -> known {recent = emptyNameSet})
  (,) <$> action <*> (filter isExternalName . nameSetElemsStable . recent <$> readIORef memory)

setHomeModules :: (ModuleName -> Bool) -> IO ()
setHomeModules test = modifyIORef' memory (\known -> known {isOurs = test})

-- | A key that Rust was not told is one of its own, and names an exposed library module.
knownName :: NameSpace -> String -> IO RdrName
knownName space key = do
  known <- readIORef memory
  pure (maybe qualified Exact (Map.lookup (isOurs known owner, space, key) (byKey known)))
  where
    (qualifier, occurrence) = break (== ' ') key
    owner = mkModuleName qualifier
    qualified = mkRdrQual owner (mkOccName space (drop 1 occurrence))
