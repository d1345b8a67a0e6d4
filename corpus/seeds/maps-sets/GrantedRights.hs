module GrantedRights where

import Data.Map (Map)
import qualified Data.Map as Map
import Data.Set (Set)
import qualified Data.Set as Set

rightsOf :: Map String (Set Int) -> String -> Set Int
rightsOf table role = Map.findWithDefault Set.empty role table

gather :: Map String (Set Int) -> [String] -> Set Int
gather table = Set.unions . map (rightsOf table)

-- The rights that some role allows and no role denies; everyone has the empty role.
grantedRights :: Map String (Set Int) -> Map String (Set Int) -> [String] -> Set Int
grantedRights allows denies roles = gather allows ("" : roles) `Set.difference` gather denies roles
