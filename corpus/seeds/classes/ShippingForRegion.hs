module ShippingForRegion where

import Control.Monad.Reader (Reader, asks, runReader)

data Tariff = Tariff { perKilo :: Int, freeFrom :: Int, remoteZones :: [Int] } deriving (Eq, Show)

carriage :: Int -> Int -> Reader Tariff Int
carriage value kilos = do
  free <- asks ((<= value) . freeFrom)
  if free then pure 0 else asks ((* max 1 kilos) . perKilo)

remoteFee :: Int -> Reader Tariff Int
remoteFee zone = asks (\t -> if zone `elem` remoteZones t then 2 * perKilo t else 0)

-- The delivery charge for an order under a tariff.
shippingForRegion :: Tariff -> Int -> Int -> Int -> Int
shippingForRegion tariff zone value kilos = runReader ((+) <$> carriage value kilos <*> remoteFee zone) tariff
