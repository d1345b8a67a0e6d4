{-# LANGUAGE LambdaCase #-}

-- | A unit is one revision of a module with all that it imports. Units share the modules that are
-- the same in them, and two may hold different modules of one name.
module Unit (Unit (..), Member (..), Values, Homes, assemble, newHome, enter, scopeOf, homeFunction) where

import Compat
import Control.Monad (forM)
import Data.ByteString (ByteString)
import Data.IORef
import qualified Data.Map.Strict as Map
import Data.Maybe (listToMaybe)
import qualified GHC.Data.EnumSet as EnumSet
import GHC.Driver.Main (hscImport, hscRnImportDecls)
import GHC.Exts (Any)
import GHC.Iface.Syntax (IfaceDecl (..))
import GHC.IfaceToCore (typecheckIface)
import GHC.Plugins hiding (Unit, language)
import GHC.Tc.Utils.Monad (initIfaceLoad)
import Home
import Json
import Names
import System.IO (fixIO)

data Unit = Unit
  { session :: HscEnv
  , members :: Map.Map ModuleName Member
  , -- | What is in scope in its last module, and that module's language.
    scope :: InteractiveContext
  }

data Member = Member
  { home :: Home
  , -- | Tells this module, with the code of all that it imports, from any other.
    lineage :: String
  , values :: Values
  , -- | Whether an import can name it. One that cannot must not hide a library's module.
    isVisible :: Bool
  }

-- | The bindings that have been linked: plain, or instrumented.
type Values = IORef (Map.Map (Bool, ByteString) [Any])

type Homes = IORef (Map.Map String Home)

newHome :: Compiled -> Maybe GlobalRdrEnv -> ModDetails -> IO Home
newHome it known described = Home it described known <$> newIORef emptyNameEnv

-- | Restores the modules that have not been seen yet. Linked code is shared with the other units.
assemble :: HscEnv -> Homes -> [Unit] -> [Json] -> IO Unit
assemble env homes others listed = fixIO $ \unit -> do
  found <- forM listed $ \case
    Array [Text key, Text line, Flag visible, Flag wide, stored] -> do
      it <- maybe (restored (session unit) key stored) pure . Map.lookup key =<< readIORef homes
      linked <- maybe (newIORef Map.empty) pure (Map.lookup line shared)
      let iface = interface (compiled it)
          shown = if wide then withExports (everything (compiled it)) iface else iface
      pure (moduleName (mi_module iface), Member it line linked visible, withoutCode shown (details it))
    other -> malformed other
  let table = listToHpt [(name, info) | (name, _, info) <- found]
  pure (Unit (withHomeModules table env) (Map.fromList [(name, member) | (name, member, _) <- found]) (hsc_IC env))
  where
    shared = Map.fromList [(lineage member, values member) | other <- others, member <- Map.elems (members other)]
    restored whole key (Text folder) = do
      it <- restore env folder
      rememberAll (told it)
      made <- newHome it Nothing =<< knotted (initIfaceLoad (withHomeModules (hsc_HPT whole) env) (typecheckIface (interface it)))
      made <$ modifyIORef' homes (Map.insert key made)
    restored _ _ other = malformed other

-- | Makes the unit's modules the ones that imports and names mean.
enter :: Unit -> IO ()
enter unit = do
  setHomeModules (`Map.member` members unit)
  makeFindable (session unit) (Map.keys (Map.filter isVisible (members unit)))

scopeOf :: Unit -> Home -> IO InteractiveContext
scopeOf unit it = do
  names <- maybe imported pure (knownScope it)
  pure (withScope names (emptyInteractiveContext flags)) {ic_imports = [IIModule (moduleName (mi_module (interface (compiled it))))]}
  where
    flags = (hsc_dflags (session unit)) {extensionFlags = EnumSet.fromList (map toEnum (language (compiled it)))}
    env = withFlags flags (session unit) {hsc_IC = emptyInteractiveContext flags}
    imported = do
      names <- hscRnImportDecls env . map unplaced =<< traverse (hscImport env) (importLines (compiled it))
      pure (plusGlobalRdrEnv names (ownNames env (everything (compiled it))))

-- | A top-level function of one of the unit's modules, exported or not.
homeFunction :: Unit -> String -> Maybe Id
homeFunction unit key = do
  let (qualifier, occurrence) = break (== ' ') key
  it <- home <$> Map.lookup (mkModuleName qualifier) (members unit)
  let wanted = drop 1 occurrence
      declared = [name | (_, IfaceId {ifName = name}) <- mi_decls (interface (compiled it)), getOccFS name == fsLit wanted]
  listToMaybe [function | Just (AnId function) <- map (lookupTypeEnv (md_types (details it))) declared, variableName function == wanted]
