{-# LANGUAGE OverloadedStrings #-}

-- | Types and data declarations, as Rust reads them. Kinds are left out.
module ExportType (signature, exportType, declaration, isCallStack) where

import Compat
import GHC.Core.Predicate (Pred (..), classifyPredType)
import GHC.Core.TyCo.Rep
import GHC.Plugins
import GHC.Tc.Utils.TcType (tcSplitSigmaTy)
import Data.List (elemIndex)
import Data.Maybe (isJust)
import Json
import Names

signature :: Type -> IO Json
signature ty = do
  constraints <- traverse (exportType variables) (filter (not . isCallStack) context)
  result <- exportType variables body
  pure (Array [Array (map variable variables), Array constraints, result, Array [small at | (at, constraint) <- zip [0 ..] context, isCallStack constraint]])
  where
    (binders, context, body) = split ty
    split sigma = case tcSplitSigmaTy sigma of
      ([], [], tau) -> ([], [], tau)
      (vs, theta, rest) | (more, moreTheta, tau) <- split rest -> (vs ++ more, theta ++ moreTheta, tau)
    variables = filter (not . (`elemVarSet` tyCoVarsOfTypes (map tyVarKind binders))) binders
    variable v = Array [Text (getOccString v), small (length (fst (splitFunTys (tyVarKind v))))]

isCallStack :: Type -> Bool
isCallStack constraint = case classifyPredType constraint of
  ClassPred cls arguments -> isJust (isCallStackPred cls arguments)
  _ -> False

exportType :: [TyVar] -> Type -> IO Json
exportType variables = go
  where
    go ty | Just expanded <- expandSynonym ty = go expanded
    go (TyVarTy v) | Just position <- elemIndex v variables = pure (Object "Variable" (small position))
    go (FunTy _ _ argument result) | not (isPredTy argument) = Tag "Function" <$> traverse go [argument, result]
    go (AppTy function argument) = Tag "Apply" <$> traverse go [function, argument]
    go (TyConApp tyCon arguments) = do
      name <- remember (tyConName tyCon)
      visible <- traverse go (filterOutInvisibleTypes tyCon arguments)
      pure (Tag "Named" [Text name, Array visible])
    go (LitTy (NumTyLit n)) = pure (Object "Number" (Text (show n)))
    go (LitTy (StrTyLit text)) = pure (Object "Symbol" (Text (unpackFS text)))
    go (CastTy inner _) = go inner
    go other = pure (Object "Unsupported" (Text (showSDocUnsafe (ppr other))))

-- | Null for a type whose constructors hold more than plain fields.
declaration :: TyCon -> IO Json
declaration tyCon
  | isAlgTyCon tyCon, not (isClassTyCon tyCon), all plain constructors = Array <$> traverse constructor constructors
  | otherwise = pure Null
  where
    constructors = tyConDataCons tyCon
    plain con = isVanillaDataCon con && null (dataConStupidTheta con) && all lifted (fieldTypes con)
    lifted = not . mightBeUnliftedType
    fieldTypes con = map scaledThing (dataConInstOrigArgTys con (mkTyVarTys (tyConTyVars tyCon)))
    parameters = [v | (v, binder) <- zip (tyConTyVars tyCon) (tyConBinders tyCon), isVisibleTyConBinder binder]
    constructor con = do
      fields <- traverse (exportType parameters) (fieldTypes con)
      let labels = [Text (fieldLabel label) | label <- dataConFieldLabels con]
      pure (Array [Text (nameKey (dataConName con)), Array fields, Array labels])
