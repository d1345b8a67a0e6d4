-- * IntMap

intMapLookupEmpty' k = IntMap.lookup k IntMap.empty := Nothing
intMapLookupSingleton' k j v' = IntMap.lookup k (IntMap.singleton j v') := if k == j then Just v' else Nothing
intMapLookupInsert' k j v' m = IntMap.lookup k (IntMap.insert j v' m) := if k == j then Just v' else IntMap.lookup k m
intMapLookupDelete' k j m = IntMap.lookup k (IntMap.delete j m) := if k == j then Nothing else IntMap.lookup k m
intMapLookupFromList' k xs = IntMap.lookup k (IntMap.fromList xs) := IntMap.lookup k (foldl' (\m (j, v) -> IntMap.insert j v m) IntMap.empty xs)
intMapLookupUnion' k a b = IntMap.lookup k (IntMap.union a b) := IntMap.lookup k a <|> IntMap.lookup k b
intMapLookupDifference' k a b = IntMap.lookup k (IntMap.difference a b) := if IntMap.member k b then Nothing else IntMap.lookup k a
intMapLookupMapWithKey' k f' m = IntMap.lookup k (IntMap.mapWithKey f' m) := fmap (f' k) (IntMap.lookup k m)
intMapLookupFilterWithKey' k p m = IntMap.lookup k (IntMap.filterWithKey p m) := mfilter (p k) (IntMap.lookup k m)
intMapLookupUnionWithKey' k f a b = IntMap.lookup k (IntMap.unionWithKey f a b) := liftA2 (f k) (IntMap.lookup k a) (IntMap.lookup k b) <|> IntMap.lookup k a <|> IntMap.lookup k b
intMapListEmpty' = IntMap.toAscList IntMap.empty := []
intMapListSingleton' k v' = IntMap.toAscList (IntMap.singleton k v') := [(k, v')]
intMapListMap' f' m' = IntMap.toAscList (IntMap.mapWithKey f' m') := map (\(k, v) -> (k, f' k v)) (IntMap.toAscList m')
intMapListFilter' p m = IntMap.toAscList (IntMap.filterWithKey p m) := filter (\(k, v) -> p k v) (IntMap.toAscList m)
intMapOfNone' = IntMap.fromList [] := IntMap.empty
intMapMapTwice' f' g' m' = IntMap.mapWithKey f' (IntMap.mapWithKey g' m') := IntMap.mapWithKey (\k v -> f' k (g' k v)) m'
intMapMember' = IntMap.member := \k m -> isJust (IntMap.lookup k m)
intMapNotMember' = IntMap.notMember := \k m -> not (IntMap.member k m)
intMapFindWithDefault' = IntMap.findWithDefault := \z k m -> fromMaybe z (IntMap.lookup k m)
intMapIndexSafely' = (IntMap.!?) := \m k -> IntMap.lookup k m
intMapIndex' = (IntMap.!) := \m k -> case IntMap.lookup k m of Nothing -> undefined; Just v -> v
intMapInsertWith' = IntMap.insertWith := \f k v m -> case IntMap.lookup k m of Nothing -> IntMap.insert k v m; Just old -> IntMap.insert k (f v old) m
intMapAlter' = IntMap.alter := \f k m -> case IntMap.lookup k m of Nothing -> maybe m (\v -> IntMap.insert k v m) (f Nothing); Just old -> maybe (IntMap.delete k m) (\v -> IntMap.adjustWithKey (const (const v)) k m) (f (Just old))
intMapAdjustWithKey' = IntMap.adjustWithKey := \f k m -> maybe m (\old -> IntMap.insert k (f k old) m) (IntMap.lookup k m)
intMapAdjust' = IntMap.adjust := \f k m -> IntMap.alter (fmap f) k m
intMapUpdate' = IntMap.update := \f k m -> IntMap.alter (>>= f) k m
intMapFromListWith' = IntMap.fromListWith := \f xs -> foldl' (\m (k, v) -> IntMap.insertWith f k v m) IntMap.empty xs
intMapUnionWith' = IntMap.unionWith := \f a b -> IntMap.unionWithKey (const f) a b
intMapUnions' = IntMap.unions := \ms -> foldl' IntMap.union IntMap.empty ms
intMapDifferenceInfix' = (IntMap.\\) := IntMap.difference
intMapMap' = IntMap.map := \f m -> IntMap.mapWithKey (const f) m
intMapFilter' = IntMap.filter := \p m -> IntMap.filterWithKey (const p) m
intMapToList' = IntMap.toList := IntMap.toAscList
intMapAssocs' = IntMap.assocs := IntMap.toAscList
intMapKeys' = IntMap.keys := \m -> map fst (IntMap.toAscList m)
intMapElems' = IntMap.elems := \m -> map snd (IntMap.toAscList m)
intMapNull' = IntMap.null := \m -> List.null (IntMap.toAscList m)
intMapSize' = IntMap.size := \m -> List.length (IntMap.toAscList m)
intMapFoldr' = IntMap.foldr := \f z m -> List.foldr f z (IntMap.elems m)
intMapFoldrWithKey' = IntMap.foldrWithKey := \f z m -> List.foldr (\(k, v) rest -> f k v rest) z (IntMap.toAscList m)
intMapFoldlStrictly' f z m = IntMap.foldl' f z m := List.foldl' f z (IntMap.elems m)
intMapCombine' = (<>) @(IntMap _) := IntMap.union
intMapEmpty' = mempty @(IntMap _) := IntMap.empty
intMapConcat' = mconcat @(IntMap _) := IntMap.unions
intMapFmap' = fmap @IntMap := IntMap.map
intMapFoldableList' = toList @IntMap := IntMap.elems
intMapFoldableFoldr' = foldr @IntMap := IntMap.foldr
intMapFoldableNull' = null @IntMap := IntMap.null
intMapFoldableLength' = length @IntMap := IntMap.size
intMapSumInt' = sum @IntMap @Int := \m -> sum (IntMap.elems m)
intMapSumInteger' = sum @IntMap @Integer := \m -> sum (IntMap.elems m)
intMapSumDouble' = sum @IntMap @Double := \m -> sum (IntMap.elems m)
intMapFoldableSum' = sum @IntMap := \m -> IntMap.foldl' (+) 0 m

strictIntMapFindWithDefault' = StrictIntMap.findWithDefault := IntMap.findWithDefault
strictIntMapSingleton' = StrictIntMap.singleton := \k !v -> IntMap.singleton k v
strictIntMapInsert' = StrictIntMap.insert := \k !v m -> IntMap.insert k v m
strictIntMapInsertWith' = StrictIntMap.insertWith := \f k v m -> case IntMap.lookup k m of Nothing -> StrictIntMap.insert k v m; Just old -> StrictIntMap.insert k (f v old) m
strictIntMapAlter' = StrictIntMap.alter := \f k m -> IntMap.alter (\old -> f old >>= (Just $!)) k m
strictIntMapAdjust' = StrictIntMap.adjust := \f k m -> StrictIntMap.alter (fmap f) k m
strictIntMapUpdate' = StrictIntMap.update := \f k m -> StrictIntMap.alter (>>= f) k m
strictIntMapFromListWith' = StrictIntMap.fromListWith := \f xs -> foldl' (\m (k, v) -> StrictIntMap.insertWith f k v m) IntMap.empty xs
strictIntMapUnionWith' = StrictIntMap.unionWith := \f a b -> StrictIntMap.unionWithKey (const f) a b
strictIntMapMap' = StrictIntMap.map := \f m -> StrictIntMap.mapWithKey (const f) m
strictIntMapFromList' xs = StrictIntMap.fromList xs := IntMap.fromList xs
strictIntMapUnionWithKey' f a b = StrictIntMap.unionWithKey f a b := IntMap.unionWithKey f a b
strictIntMapMapWithKey' f m = StrictIntMap.mapWithKey f m := IntMap.mapWithKey f m

-- * IntSet

intSetMemberEmpty' k = IntSet.member k IntSet.empty := False
intSetMemberSingleton' k j = IntSet.member k (IntSet.singleton j) := k == j
intSetMemberInsert' k j s = IntSet.member k (IntSet.insert j s) := k == j || IntSet.member k s
intSetMemberDelete' k j s = IntSet.member k (IntSet.delete j s) := not (k == j) && IntSet.member k s
intSetMemberFromList' k xs = IntSet.member k (IntSet.fromList xs) := k `elem` xs
intSetMemberUnion' k a b = IntSet.member k (IntSet.union a b) := IntSet.member k a || IntSet.member k b
intSetMemberDifference' k a b = IntSet.member k (IntSet.difference a b) := IntSet.member k a && IntSet.notMember k b
intSetMemberKeys' k m = IntSet.member k (IntMap.keysSet m) := IntMap.member k m
intSetMemberFilter' k p s = IntSet.member k (IntSet.filter p s) := IntSet.member k s && p k
intSetListEmpty' = IntSet.toAscList IntSet.empty := []
intSetListSingleton' k = IntSet.toAscList (IntSet.singleton k) := [k]
intSetListKeys' m = IntSet.toAscList (IntMap.keysSet m) := IntMap.keys m
intSetListFilter' p s = IntSet.toAscList (IntSet.filter p s) := filter p (IntSet.toAscList s)
intSetOfNone' = IntSet.fromList [] := IntSet.empty
intSetNotMember' = IntSet.notMember := \k s -> not (IntSet.member k s)
intSetUnions' = IntSet.unions := \sets -> foldl' IntSet.union IntSet.empty sets
intSetDifferenceInfix' = (IntSet.\\) := IntSet.difference
intSetMap' = IntSet.map := \f s -> IntSet.fromList (map f (IntSet.toAscList s))
intSetToList' = IntSet.toList := IntSet.toAscList
intSetElems' = IntSet.elems := IntSet.toAscList
intSetNull' = IntSet.null := \s -> List.null (IntSet.toAscList s)
intSetSize' = IntSet.size := \s -> List.length (IntSet.toAscList s)
intSetFoldr' = IntSet.foldr := \f z s -> List.foldr f z (IntSet.toAscList s)
intSetFoldlStrictly' f z s = IntSet.foldl' f z s := List.foldl' f z (IntSet.toAscList s)
intSetCombine' = (<>) @IntSet := IntSet.union
intSetEmpty' = mempty @IntSet := IntSet.empty
intSetConcat' = mconcat @IntSet := IntSet.unions
