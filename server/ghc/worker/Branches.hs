{-# LANGUAGE LambdaCase, OverloadedStrings #-}

-- | Passes over Core: cleaning it, numbering its branches, and making them report.
module Branches (descend, mark, unmarked, reporters, instrument, isEvidence, isFailure) where

import Compat
import Control.Monad.Trans.State.Strict
import qualified Data.ByteString.Char8 as B
import Data.Functor.Identity
import Data.List (findIndex)
import Data.Maybe (maybeToList)
import GHC.Builtin.Types.Prim (alphaTy, alphaTyVar)
import GHC.Core.Predicate (isEvVar)
import GHC.Plugins

descend :: Applicative f => (CoreExpr -> f CoreExpr) -> CoreExpr -> f CoreExpr
descend visit = \case
  App function argument -> App <$> visit function <*> visit argument
  Lam binder body -> Lam binder <$> visit body
  Let binding body -> Let <$> rightSides (const visit) binding <*> visit body
  Case subject binder ty alternatives ->
    (\s -> Case s binder ty) <$> visit subject <*> traverse (alternative visit) alternatives
  Cast inner coercion -> (`Cast` coercion) <$> visit inner
  Tick tick inner -> Tick tick <$> visit inner
  leaf -> pure leaf

alternative :: Functor f => (CoreExpr -> f CoreExpr) -> CoreAlt -> f CoreAlt
alternative visit (Alt constructor binders body) = Alt constructor binders <$> visit body

rightSides :: Applicative f => (Id -> CoreExpr -> f CoreExpr) -> CoreBind -> f CoreBind
rightSides visit (NonRec binder body) = NonRec binder <$> visit binder body
rightSides visit (Rec pairs) = Rec <$> traverse (\(binder, body) -> (,) binder <$> visit binder body) pairs

-- | Drops the source positions that a failed @do@ pattern and QuickCheck's list of properties would
-- put in a value.
withoutPosition :: B.ByteString -> B.ByteString
withoutPosition text
  | "Pattern match failure in " `B.isPrefixOf` text = fst (B.breakSubstring " at " text)
  | "prop_" `B.isPrefixOf` text, (name, place) <- B.breakSubstring " from " text, "hs:" `B.isInfixOf` place = name
  | otherwise = text

isEvidence :: Var -> Bool
isEvidence v = isId v && isEvVar v && isInternalName (idName v)

-- | One of the calls by which the desugarer reports a missing case, field or method.
isFailure :: CoreExpr -> Bool
isFailure expr = case collectArgs expr of
  (Var function, _) -> function `elem` errorIds
  (Case subject _ _ [], []) -> isFailure subject
  _ -> False

-- | Numbers each piece of code that can go unevaluated: bodies, alternatives and local values.
-- Drops the breakpoints, and lists each number with the breakpoint that began its code, if one did.
mark :: Module -> Id -> CoreExpr -> State (Int, [(Int, Int)]) CoreExpr
mark home = bound
  where
    bound binder body
      | isTyVar binder || isEvidence binder || isUnliftedType (idType binder) = go body
      | otherwise = under body
    under body = case stripTicksTopE (const True) body of
      Lam binder inner -> Lam binder <$> under inner
      _ -> branch body
    branch body
      | isFailure plain || isJump plain = go body
      | otherwise = Tick . HpcTick home <$> state (next body) <*> go body
      where
        plain = unmarked body
    next body (n, known) = (n, (n + 1, [(n, it) | it <- maybeToList (firstBreakpoint body)] ++ known))
    isJump = \case
      App (Var function) _ -> occNameFS (getOccName function) == "fail" && isInternalName (idName function)
      _ -> False
    go = \case
      Tick _ inner -> go inner
      Lit (LitString text) -> pure (Lit (LitString (withoutPosition text)))
      lambda@(Lam binder _) | isId binder -> under lambda
      Let binding body -> Let <$> rightSides bound binding <*> go body
      Case subject binder ty alternatives@(_ : _ : _) ->
        (\s -> Case s binder ty) <$> go subject <*> traverse (alternative branch) alternatives
      other -> descend go other

unmarked :: CoreExpr -> CoreExpr
unmarked (Tick _ inner) = unmarked inner
unmarked other = runIdentity (descend (Identity . unmarked) other)

-- | Variables for Runner's @hitBranch@ and @sawComparison@, which no package holds.
reporters :: UniqSupply -> (Id, Id)
reporters supply = initUs_ supply $ (,)
  <$> mkSysLocalM "hit" manyDataConTy (mkVisFunTyMany intTy unitTy)
  <*> mkSysLocalM "saw" manyDataConTy (mkSpecForAllTy alphaTyVar (mkVisFunTysMany [intTy, intTy, alphaTy] alphaTy))

-- | Makes marked code call the two 'reporters'. A comparison is numbered within its branch.
instrument :: Id -> Id -> CoreExpr -> CoreExpr
instrument hit saw root = evalState (go root) 0
  where
    -- GHC's own wildcard binder would shadow those that the desugarer refers to.
    done = mkSysLocal "done" (mkBuiltinUnique 99999) manyDataConTy unitTy
    go :: CoreExpr -> State Int CoreExpr
    go = \case
      Tick (HpcTick _ n) body -> do
        let inner = evalState (go body) (n * 64)
        pure (Case (App (Var hit) (number n)) done (exprType inner) [Alt DEFAULT [] inner])
      operator@(App (App (Var method) (Type ty)) _)
        | isComparison method, Just kind <- findIndex (eqType ty) [intTy, integerTy, charTy] -> do
            site <- state (\n -> (n, n + 1))
            pure (mkApps (Var saw) [Type (exprType operator), number site, number kind, operator])
      other -> descend go other
    number n = mkConApp intDataCon [Lit (LitNumber LitNumInt (toInteger n))]
    isComparison method =
      fmap (moduleNameFS . moduleName) (nameModule_maybe (idName method)) == Just "GHC.Classes"
        && occNameFS (getOccName method) `elem` ["==", "/=", "<", "<=", ">", ">=", "compare"]
