module RestockOrders where

data Item = Item { sku :: String, onHand :: Int, onOrder :: Int, minimumLevel :: Int }
  deriving (Eq, Show)

-- How much to order of each item that is short, aiming for twice its minimum.
restockOrders :: [Item] -> [(String, Int)]
restockOrders items =
  [ (sku i, 2 * minimumLevel i - expected)
  | i <- items
  , let expected = onHand i + onOrder i
  , expected < minimumLevel i
  ]
