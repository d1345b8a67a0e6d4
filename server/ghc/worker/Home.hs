-- | A compiled module of the project: its interface and its Core, which can be kept in files.
-- No bytecode is made here. "Link" makes it for the bindings that are really run.
module Home (Home (..), Compiled (..), Stored (..), bindingKey, storeBindings, write, restore) where

import Compat
import Data.ByteString (ByteString)
import qualified Data.ByteString.Char8 as B
import Data.IORef
import qualified Data.Map.Lazy as Map
import GHC.Core.Tidy (tidyExpr)
import GHC.CoreToIface (toIfaceExpr)
import GHC.Iface.Syntax (IfaceExpr)
import GHC.Plugins hiding (language)
import GHC.Types.Avail (AvailInfo)
import GHC.Utils.Binary
import System.IO.Unsafe (unsafeInterleaveIO)

data Home = Home
  { compiled :: Compiled
  , details :: ModDetails
  , -- | What is in scope in it, unless that was lost by storing it.
    knownScope :: Maybe GlobalRdrEnv
  , -- | The info tables and workers of each data type that has been needed.
    constructorCode :: IORef (NameEnv CompiledByteCode)
  }

data Compiled = Compiled
  { interface :: ModIface
  , -- | Its top-level names, private ones too.
    everything :: [AvailInfo]
  , importLines :: [String]
  , language :: [Int]
  , -- | The names that its export told Rust of.
    told :: [Name]
  , bindings :: Map.Map ByteString Stored
  }

-- | A function of the module's own bindings that it uses, most of which no interface names.
data Stored = Stored [ByteString] IfaceExpr

instance Binary Stored where
  put_ handle (Stored uses code) = put_ handle uses >> lazyPut handle code
  get handle = Stored <$> get handle <*> lazyGet handle

bindingKey :: Name -> ByteString
bindingKey = bytesFS . distinctName

storeBindings :: Module -> [(Id, CoreExpr)] -> Map.Map ByteString Stored
storeBindings home pairs = Map.fromList [(key binder, stored body) | (binder, body) <- pairs]
  where
    positions = mkVarEnv (zip (map fst pairs) [0 :: Int ..])
    key binder
      | nameModule_maybe (idName binder) == Just home = bindingKey (idName binder)
      | otherwise = B.pack (' ' : show (lookupVarEnv_NF positions binder))
    stored body =
      let uses = exprSomeFreeVarsList (`elemVarEnv` positions) body
          parameters = [mkSysLocal (fsLit "use") (idUnique use) manyDataConTy (idType use) | use <- uses]
       in Stored (map key uses) (toIfaceExpr (tidyExpr emptyTidyEnv (mkLams parameters body)))

write :: FilePath -> Compiled -> IO ()
write folder it = do
  putFile (folder ++ "/interface") (interface it, everything it, importLines it, language it, told it)
  putFile (folder ++ "/code") (Map.toList (bindings it))

-- | The code is read when it is first wanted, which for most modules is never.
restore :: HscEnv -> FilePath -> IO Compiled
restore env folder = do
  (iface, names, imports, extensions, mentioned) <- getFile env (folder ++ "/interface")
  Compiled iface names imports extensions mentioned <$> unsafeInterleaveIO (Map.fromList <$> getFile env (folder ++ "/code"))
