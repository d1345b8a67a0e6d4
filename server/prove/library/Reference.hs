{-# LANGUAGE BangPatterns, CPP, FlexibleContexts, LambdaCase, NoMonomorphismRestriction, ScopedTypeVariables, TypeApplications #-}

-- | What library functions mean, for the prover. Each line pairs a real function with a model that
-- is equal to it even on partial and infinite values, and a test runs the two against each other.
--
-- A model may call any real function, its own included. The left side may fix instances but takes
-- no arguments. Where several definitions fit a call, the one with the earlier operator is used.
--
-- A line with variables is a law. It is used only where they are finite and fully defined, except
-- that a primed one may be anything. Its left side is matched against normal forms, so each call in
-- its arguments must have no model, or lack an argument. With (:=), it must hold at any instance.
--
-- Where a library changed a function, each version has its own model.
--
-- The other files in this folder are appended to this one, and make one module with it.
module Reference where

import Control.Applicative
import qualified Control.Arrow as Arrow
import Control.DeepSeq
import Control.Monad
import Control.Monad.Except
import Control.Monad.Reader
import Control.Monad.State.Class
import Control.Monad.Trans.Except (catchE, except, throwE)
import Control.Monad.Trans.Maybe
import qualified Control.Monad.Trans.RWS.Lazy as LazyRWS
import qualified Control.Monad.Trans.RWS.Strict as StrictRWS
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict
import qualified Control.Monad.Trans.Writer.Lazy as Lazy
import qualified Control.Monad.Trans.Writer.Strict as Strict
import Control.Monad.Writer.Class
import Data.Bifunctor
import Data.Bits
import Data.Bool
import Data.Char
import Data.Coerce
import Data.Either
import Data.Foldable
import Data.Function
import Data.Functor (void, ($>), (<&>))
import Data.Functor.Identity
import Data.IntMap (IntMap)
import qualified Data.IntMap as IntMap
import qualified Data.IntMap.Strict as StrictIntMap
import Data.IntSet (IntSet)
import qualified Data.IntSet as IntSet
import Data.List
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.List.NonEmpty as NonEmpty
import Data.Map (Map)
import qualified Data.Map as Map
import qualified Data.Map.Strict as StrictMap
import Data.Maybe
import Data.Monoid
import Data.Ord
import Data.Set (Set)
import qualified Data.Set as Set
import Data.String (IsString (..))
import qualified Data.Text as Text
import Data.Traversable
import Data.Tuple
import GHC.Base (eqString)
import qualified GHC.List as List

-- The models spell out what these hints would replace by the functions being defined.
{- HLINT ignore -}

infix 0 :=, :#, :!, :~, :^

data Definition a
  = -- | Holds as written.
    a := a
  | -- | Holds at every type of whole numbers, and at Char.
    a :# a
  | -- | Holds at an order in which only identical values are equal.
    a :! a
  | -- | Holds at lawful instances. A proof that uses it lists the laws that it assumed.
    a :~ a
  | -- | Is the class's default for the method.
    a :^ a

-- | The prover nests binds to the right with this.
andThen :: Monad m => (a -> m b) -> (b -> m c) -> a -> m c
andThen f g x = f x >>= g
