module ClosePane where

data Layout = Pane Int | Split Bool Layout Layout deriving (Eq, Show)

-- Closes a pane of an editor window, letting its neighbour take the space.
closePane :: Int -> Layout -> Maybe Layout
closePane target (Pane n) = if n == target then Nothing else Just (Pane n)
closePane target (Split vertical a b) = case (closePane target a, closePane target b) of
  (Just a', Just b') -> Just (Split vertical a' b')
  (Nothing, other) -> other
  (other, Nothing) -> other
