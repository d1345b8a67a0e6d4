-- | GHC's API as it is in every version from 9.0 to 9.12. Only the modules below this one may ask
-- which version that is.
module Compat (module Compat.Core, module Compat.Library, module Compat.Link, module Compat.Session, module Compat.Syntax) where

import Compat.Core
import Compat.Library
import Compat.Link
import Compat.Session
import Compat.Syntax
