-- | A unit is one revision of a module with its imports. Units share the interfaces and code of
-- packages, but each has its own home modules and linker, so two may hold modules of one name.
module Unit (Unit (..), rootUnit, derive, linking) where

import Control.Concurrent.MVar
import Control.Exception (finally)
import Data.Foldable (for_)
import qualified Data.Map.Strict as Map
import GHC.Driver.Finder (flushFinderCaches)
import GHC.Plugins hiding (Unit)
import GHC.Runtime.Linker (initDynLinker)
import GHC.Runtime.Linker.Types

data Unit = Unit
  { session :: HscEnv
  , -- | What is in scope in the module, and its language.
    scope :: InteractiveContext
  , functions :: Map.Map String Id
  , -- | Core with numbered branches, and the next free number.
    program :: NameEnv (Id, CoreExpr)
  , nextBranch :: Int
  }

rootUnit :: HscEnv -> IO Unit
rootUnit env = Unit env (hsc_IC env) Map.empty emptyNameEnv 0 <$ initDynLinker env

-- | Starts from all that the base has loaded, and adds nothing to it.
derive :: Unit -> IO Unit
derive base = do
  linker <- newMVar =<< readMVar (linkerOf base)
  pure base {session = (session base) {hsc_dynLinker = DynLinker linker}}

-- | Runs an action that may find modules and load code. A package is loaded once per process,
-- so the root keeps that list for every unit.
linking :: Unit -> Unit -> IO a -> IO a
linking root unit action = do
  flushFinderCaches (session unit)
  copyPackages root unit
  action `finally` copyPackages unit root
  where
    copyPackages from to = do
      source <- readMVar (linkerOf from)
      for_ source $ \loaded -> modifyMVar_ (linkerOf to) $
        traverse (\state -> pure $! state {pkgs_loaded = pkgs_loaded loaded})

linkerOf :: Unit -> MVar (Maybe PersistentLinkerState)
linkerOf = dl_mpls . hsc_dynLinker . session
