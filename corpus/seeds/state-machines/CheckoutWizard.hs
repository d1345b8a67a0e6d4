module CheckoutWizard where

data Screen = Basket | Address | Payment | Done deriving (Eq, Show)

data Click = Next Bool | Previous deriving (Eq, Show)

-- The screens that a shopper moves through; downloads need no address.
checkoutWizard :: Bool -> [Click] -> [Screen]
checkoutWizard download = visit Basket
  where
    visit Done _ = [Done]
    visit screen [] = [screen]
    visit screen (click : clicks) =
      let next = move screen click
      in if next == screen then visit screen clicks else screen : visit next clicks
    move Basket (Next True) = if download then Payment else Address
    move Address (Next True) = Payment
    move Payment (Next True) = Done
    move Address Previous = Basket
    move Payment Previous = if download then Basket else Address
    move screen _ = screen
