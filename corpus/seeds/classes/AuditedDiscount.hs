module AuditedDiscount where

import Control.Monad.Writer (Writer, runWriter, tell)

reduce :: String -> Bool -> Int -> Int -> Writer [String] Int
reduce reason applies off cents
  | applies && off > 0 = tell [reason] >> pure (cents - off)
  | otherwise = pure cents

floorAt :: Int -> Int -> Writer [String] Int
floorAt lowest cents = if cents < lowest then lowest <$ tell ["minimum"] else pure cents

-- A ticket price after concessions, with the names of the rules that changed it.
auditedDiscount :: Int -> Bool -> Int -> (Int, [String])
auditedDiscount age member cents = runWriter $ do
  a <- reduce "senior" (age >= 65) (cents `div` 3) cents
  b <- reduce "member" member 200 a
  floorAt 100 b
