module RunnableJobs where

import qualified Data.Map as Map
import qualified Data.Set as Set

-- The unfinished jobs whose prerequisites are all finished.
runnableJobs :: Map.Map Int [Int] -> Set.Set Int -> [Int]
runnableJobs needs done =
  [job | (job, before) <- Map.toList needs, Set.notMember job done, all (`Set.member` done) before]
