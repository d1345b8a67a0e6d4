module AuctionLeader where

data Auction = NoBids | Leading Char Int Int deriving (Eq, Show)

increment :: Int -> Int
increment price = if price < 100 then 5 else 20

bid :: Int -> Auction -> (Char, Int) -> Auction
bid reserve NoBids (who, most) = if most >= reserve then Leading who reserve most else NoBids
bid _ now@(Leading leader price limit) (who, most)
  | who == leader = Leading leader price (max limit most)
  | most < price + increment price = now
  | most > limit = Leading who (min most (limit + increment limit)) most
  | otherwise = Leading leader (min limit (most + increment most)) limit

-- The winner and price of an auction in which bidders state their maximum.
auctionLeader :: Int -> [(Char, Int)] -> Maybe (Char, Int)
auctionLeader reserve bids = case foldl (bid reserve) NoBids bids of
  NoBids -> Nothing
  Leading who price _ -> Just (who, price)
