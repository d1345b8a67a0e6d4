module FollowPlayer where

data Point = Point { px :: Int, py :: Int } deriving (Eq, Show)

data Camera = Camera { centre :: Point, slack :: Int, frozen :: Bool } deriving (Eq, Show)

-- Drags the camera just far enough to keep the player within its slack.
followPlayer :: Point -> Camera -> Camera
followPlayer _ cam@Camera{frozen = True} = cam
followPlayer player cam = cam { centre = Point (chase px) (chase py) }
  where
    chase axis =
      let target = axis player
      in max (target - slack cam) (min (target + slack cam) (axis (centre cam)))
