module NeedsUpgrade where

data Version = Version { major :: Int, minor :: Int, patch :: Int, preview :: Bool }
  deriving (Eq, Show)

ordinal :: Version -> (Int, Int, Int, Bool)
ordinal v = (major v, minor v, patch v, not (preview v))

compatible :: Version -> Version -> Bool
compatible a b = major a == major b && (major a /= 0 || minor a == minor b)

-- Whether a newer, compatible and stable enough release is on offer.
needsUpgrade :: Version -> [Version] -> Bool
needsUpgrade installed = any better
  where
    better v =
      compatible installed v
        && ordinal v > ordinal installed
        && (preview installed || not (preview v))
