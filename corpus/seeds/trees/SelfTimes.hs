module SelfTimes where

data Call = Call { function :: String, micros :: Int, callees :: [Call] } deriving (Eq, Show)

-- The time that each call in a profile spent outside its callees, where there is any.
selfTimes :: Call -> [(String, Int)]
selfTimes root = go root []
  where
    go (Call name total inner) rest =
      let own = total - sum (map micros inner)
          below = foldr go rest inner
      in if own > 0 then (name, own) : below else below
