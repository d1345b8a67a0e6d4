-- | Constructors as the functions that they are, which describes those of a GADT too.
module Constructors (constructorSignatures) where

import Compat
import ExportType (signature)
import GHC.Plugins
import Json
import Names

constructorSignatures :: TyCon -> IO Json
constructorSignatures tyCon = Array <$> traverse constructor (tyConDataCons tyCon)
  where
    constructor con = do
      ty <- signature (idType (dataConWrapId con))
      let labels = [Text (selectorName label) | label <- dataConFieldLabels con]
      pure (Array [Text (nameKey (dataConName con)), ty, Array labels])
