-- * Map
--
-- Whatever builds a tree in a way of its own has no model, only laws for lookup and toAscList. A
-- rule whose result is a map must keep the shape of the tree, as well as its content.

mapLookupEmpty' k = Map.lookup k Map.empty := Nothing
mapLookupSingleton' k j v' = Map.lookup k (Map.singleton j v') :~ if k == j then Just v' else Nothing
mapLookupInserted' k v' m = Map.lookup k (Map.insert k v' m) :~ Just v'
mapLookupInsert' k j v' m = Map.lookup k (Map.insert j v' m) :~ if k == j then Just v' else Map.lookup k m
mapLookupDeleted' k m = Map.lookup k (Map.delete k m) :~ Nothing
mapLookupDelete' k j m = Map.lookup k (Map.delete j m) :~ if k == j then Nothing else Map.lookup k m
mapLookupFromList' k xs = Map.lookup k (Map.fromList xs) :~ Map.lookup k (foldl' (\m (j, v) -> Map.insert j v m) Map.empty xs)
mapLookupUnion' k a b = Map.lookup k (Map.union a b) :~ Map.lookup k a <|> Map.lookup k b
mapLookupDifference' k a b = Map.lookup k (Map.difference a b) :~ if Map.member k b then Nothing else Map.lookup k a
mapLookupIntersection' k a b = Map.lookup k (Map.intersection a b) :~ if Map.member k b then Map.lookup k a else Nothing
mapLookupRestricted' k m s = Map.lookup k (Map.restrictKeys m s) :~ if Set.member k s then Map.lookup k m else Nothing
mapLookupWithout' k m s = Map.lookup k (Map.withoutKeys m s) :~ if Set.member k s then Nothing else Map.lookup k m
-- A function is given the key that the map holds, which need only be equal to the one sought.
mapLookupAdjust' k j v' m = Map.lookup k (Map.adjustWithKey (const (const v')) j m) :~ if k == j then v' <$ Map.lookup k m else Map.lookup k m
mapLookupMap' k f' m = Map.lookup k (Map.mapWithKey (const f') m) := fmap f' (Map.lookup k m)
mapLookupFilter' k p m = Map.lookup k (Map.filterWithKey (const p) m) :~ mfilter p (Map.lookup k m)
mapLookupUnionWith' k f a b = Map.lookup k (Map.unionWithKey (const f) a b) :~ liftA2 f (Map.lookup k a) (Map.lookup k b) <|> Map.lookup k a <|> Map.lookup k b
mapLookupMapWithKey' k f' m = Map.lookup k (Map.mapWithKey f' m) :! fmap (f' k) (Map.lookup k m)
mapLookupFilterWithKey' k p m = Map.lookup k (Map.filterWithKey p m) :! mfilter (p k) (Map.lookup k m)
mapLookupMapMaybeWithKey' k f m = Map.lookup k (Map.mapMaybeWithKey f m) :! Map.lookup k m >>= f k
mapLookupUnionWithKey' k f a b = Map.lookup k (Map.unionWithKey f a b) :! liftA2 (f k) (Map.lookup k a) (Map.lookup k b) <|> Map.lookup k a <|> Map.lookup k b
mapLookupIntersectionWithKey' k f a b = Map.lookup k (Map.intersectionWithKey f a b) :! liftA2 (f k) (Map.lookup k a) (Map.lookup k b)
mapLookupFromSet' k f s = Map.lookup k (Map.fromSet f s) :! if Set.member k s then Just (f k) else Nothing
mapListEmpty' = Map.toAscList Map.empty := []
mapListSingleton' k v' = Map.toAscList (Map.singleton k v') := [(k, v')]
mapListMap' f' m' = Map.toAscList (Map.mapWithKey f' m') := map (\(k, v) -> (k, f' k v)) (Map.toAscList m')
mapListFilter' p m = Map.toAscList (Map.filterWithKey p m) := filter (\(k, v) -> p k v) (Map.toAscList m)
mapListMapMaybe' f m = Map.toAscList (Map.mapMaybeWithKey f m) := mapMaybe (\(k, v) -> fmap ((,) k) (f k v)) (Map.toAscList m)
mapListFromSet' f s = Map.toAscList (Map.fromSet f s) := map (\k -> (k, f k)) (Set.toAscList s)
mapOfNone' = Map.fromList [] := Map.empty
mapOfOne' k v' = Map.fromList [(k, v')] := Map.singleton k v'
mapInsertFirst' k v' = Map.insert k v' Map.empty := Map.singleton k v'
mapMapTwice' f' g' m' = Map.mapWithKey f' (Map.mapWithKey g' m') := Map.mapWithKey (\k v -> f' k (g' k v)) m'
mapMember' = Map.member := \k m -> isJust (Map.lookup k m)
mapNotMember' = Map.notMember := \k m -> not (Map.member k m)
mapFindWithDefault' = Map.findWithDefault := \z k m -> fromMaybe z (Map.lookup k m)
mapIndexSafely' = (Map.!?) := \m k -> Map.lookup k m
mapIndex' = (Map.!) := \m k -> case Map.lookup k m of Nothing -> undefined; Just v -> v
mapInsertWith' = Map.insertWith := \f k v m -> case Map.lookup k m of Nothing -> Map.insert k v m; Just old -> Map.insert k (f v old) m
mapInsertWithKey' = Map.insertWithKey := \f k v m -> Map.insertWith (f k) k v m
-- Unlike insert, these keep the key that is there.
mapAlter' = Map.alter := \f k m -> case Map.lookup k m of Nothing -> maybe m (\v -> Map.insert k v m) (f Nothing); Just old -> maybe (Map.delete k m) (\v -> Map.adjustWithKey (const (const v)) k m) (f (Just old))
mapAdjustWithKey' = Map.adjustWithKey :! \f k m -> maybe m (\old -> Map.insert k (f k old) m) (Map.lookup k m)
mapAdjust' = Map.adjust := \f k m -> Map.alter (fmap f) k m
mapUpdate' = Map.update := \f k m -> Map.alter (>>= f) k m
mapFromListWith' = Map.fromListWith := \f xs -> foldl' (\m (k, v) -> Map.insertWith f k v m) Map.empty xs
mapUnionWith' = Map.unionWith := \f a b -> Map.unionWithKey (const f) a b
mapUnions' = Map.unions := \ms -> foldl' Map.union Map.empty ms
mapUnionsWith' = Map.unionsWith := \f ms -> foldl' (Map.unionWith f) Map.empty ms
mapIntersectionWith' = Map.intersectionWith := \f a b -> Map.intersectionWithKey (const f) a b
mapDifferenceInfix' = (Map.\\) := Map.difference
mapMap' = Map.map := \f m -> Map.mapWithKey (const f) m
mapFilter' = Map.filter := \p m -> Map.filterWithKey (const p) m
mapMapMaybe' = Map.mapMaybe := \f m -> Map.mapMaybeWithKey (const f) m
mapMapKeys' = Map.mapKeys := \f m -> Map.fromList (map (\(k, v) -> (f k, v)) (Map.toAscList m))
mapToList' = Map.toList := Map.toAscList
mapAssocs' = Map.assocs := Map.toAscList
mapToDescList' = Map.toDescList := \m -> reverse (Map.toAscList m)
mapKeys' = Map.keys := \m -> map fst (Map.toAscList m)
mapElems' = Map.elems := \m -> map snd (Map.toAscList m)
mapNull' = Map.null := \m -> List.null (Map.toAscList m)
mapSize' = Map.size := \m -> List.length (Map.toAscList m)
mapLookupMin' = Map.lookupMin := \m -> listToMaybe (Map.toAscList m)
mapFoldr' = Map.foldr := \f z m -> List.foldr f z (Map.elems m)
mapFoldl' = Map.foldl := \f z m -> List.foldl f z (Map.elems m)
mapFoldrWithKey' = Map.foldrWithKey := \f z m -> List.foldr (\(k, v) rest -> f k v rest) z (Map.toAscList m)
mapFoldlWithKey' = Map.foldlWithKey := \f z m -> List.foldl (\acc (k, v) -> f acc k v) z (Map.toAscList m)
mapFoldrStrictly' f z m = Map.foldr' f z m := Map.foldr f z m
mapFoldlStrictly' f z m = Map.foldl' f z m := List.foldl' f z (Map.elems m)
mapFoldrWithKeyStrictly' f z m = Map.foldrWithKey' f z m := Map.foldrWithKey f z m
mapFoldlWithKeyStrictly' f z m = Map.foldlWithKey' f z m := List.foldl' (\acc (k, v) -> f acc k v) z (Map.toAscList m)
mapCombine' = (<>) @(Map _ _) := Map.union
mapEmpty' = mempty @(Map _ _) := Map.empty
mapConcat' = mconcat @(Map _ _) := Map.unions
mapFmap' = fmap @(Map _) := Map.map
mapFoldableList' = toList @(Map _) := Map.elems
mapFoldableFoldr' = foldr @(Map _) := Map.foldr
mapFoldableFoldl' = foldl @(Map _) := Map.foldl
mapFoldableNull' = null @(Map _) := Map.null
mapFoldableLength' = length @(Map _) := Map.size
mapSumInt' = sum @(Map _) @Int := \m -> sum (Map.elems m)
mapSumInteger' = sum @(Map _) @Integer := \m -> sum (Map.elems m)
mapSumDouble' = sum @(Map _) @Double := \m -> sum (Map.elems m)
mapFoldableSum' = sum @(Map _) := \m -> Map.foldl' (+) 0 m
mapEqual' = (==) @(Map _ _) := \a b -> Map.size a == Map.size b && Map.toAscList a == Map.toAscList b

strictMapFindWithDefault' = StrictMap.findWithDefault := Map.findWithDefault
strictMapSingleton' = StrictMap.singleton := \k !v -> Map.singleton k v
strictMapInsert' = StrictMap.insert := \k !v m -> Map.insert k v m
strictMapInsertWith' = StrictMap.insertWith := \f k v m -> case Map.lookup k m of Nothing -> StrictMap.insert k v m; Just old -> StrictMap.insert k (f v old) m
strictMapInsertWithKey' = StrictMap.insertWithKey := \f k v m -> StrictMap.insertWith (f k) k v m
strictMapAlter' = StrictMap.alter := \f k m -> Map.alter (\old -> f old >>= (Just $!)) k m
strictMapAdjust' = StrictMap.adjust := \f k m -> StrictMap.alter (fmap f) k m
strictMapUpdate' = StrictMap.update := \f k m -> StrictMap.alter (>>= f) k m
strictMapFromListWith' = StrictMap.fromListWith := \f xs -> foldl' (\m (k, v) -> StrictMap.insertWith f k v m) Map.empty xs
strictMapUnionWith' = StrictMap.unionWith := \f a b -> StrictMap.unionWithKey (const f) a b
strictMapUnionsWith' = StrictMap.unionsWith := \f ms -> foldl' (StrictMap.unionWith f) Map.empty ms
strictMapIntersectionWith' = StrictMap.intersectionWith := \f a b -> StrictMap.intersectionWithKey (const f) a b
strictMapMap' = StrictMap.map := \f m -> StrictMap.mapWithKey (const f) m
strictMapMapMaybe' = StrictMap.mapMaybe := \f m -> StrictMap.mapMaybeWithKey (const f) m
strictMapFromList' xs = StrictMap.fromList xs := Map.fromList xs
strictMapFromSet' f s = StrictMap.fromSet f s := Map.fromSet f s
strictMapUnionWithKey' f a b = StrictMap.unionWithKey f a b := Map.unionWithKey f a b
strictMapIntersectionWithKey' f a b = StrictMap.intersectionWithKey f a b := Map.intersectionWithKey f a b
strictMapMapWithKey' f m = StrictMap.mapWithKey f m := Map.mapWithKey f m
strictMapMapMaybeWithKey' f m = StrictMap.mapMaybeWithKey f m := Map.mapMaybeWithKey f m

-- * Set

setMemberEmpty' k = Set.member k Set.empty := False
setMemberSingleton' k j = Set.member k (Set.singleton j) :~ k == j
setMemberInserted' k s = Set.member k (Set.insert k s) :~ True
setMemberInsert' k j s = Set.member k (Set.insert j s) :~ k == j || Set.member k s
setMemberDeleted' k s = Set.member k (Set.delete k s) :~ False
setMemberDelete' k j s = Set.member k (Set.delete j s) :~ not (k == j) && Set.member k s
setMemberFromList' k xs = Set.member k (Set.fromList xs) :~ k `elem` xs
setMemberUnion' k a b = Set.member k (Set.union a b) :~ Set.member k a || Set.member k b
setMemberDifference' k a b = Set.member k (Set.difference a b) :~ Set.member k a && Set.notMember k b
setMemberIntersection' k a b = Set.member k (Set.intersection a b) :~ Set.member k a && Set.member k b
setMemberKeys' k m = Set.member k (Map.keysSet m) :~ Map.member k m
setMemberFilter' k p s = Set.member k (Set.filter p s) :! Set.member k s && p k
setListEmpty' = Set.toAscList Set.empty := []
setListSingleton' k = Set.toAscList (Set.singleton k) := [k]
setListKeys' m = Set.toAscList (Map.keysSet m) := Map.keys m
setListFilter' p s = Set.toAscList (Set.filter p s) := filter p (Set.toAscList s)
setOfNone' = Set.fromList [] := Set.empty
setOfOne' k = Set.fromList [k] := Set.singleton k
setInsertFirst' k = Set.insert k Set.empty := Set.singleton k
setNotMember' = Set.notMember := \k s -> not (Set.member k s)
setUnions' = Set.unions := \sets -> foldl' Set.union Set.empty sets
setDifferenceInfix' = (Set.\\) := Set.difference
setMap' = Set.map := \f s -> Set.fromList (map f (Set.toAscList s))
setToList' = Set.toList := Set.toAscList
setElems' = Set.elems := Set.toAscList
setToDescList' = Set.toDescList := \s -> reverse (Set.toAscList s)
setNull' = Set.null := \s -> List.null (Set.toAscList s)
setSize' = Set.size := \s -> List.length (Set.toAscList s)
setFoldr' = Set.foldr := \f z s -> List.foldr f z (Set.toAscList s)
setFoldl' = Set.foldl := \f z s -> List.foldl f z (Set.toAscList s)
setFoldrStrictly' f z s = Set.foldr' f z s := Set.foldr f z s
setFoldlStrictly' f z s = Set.foldl' f z s := List.foldl' f z (Set.toAscList s)
setCombine' = (<>) @(Set _) := Set.union
setEmpty' = mempty @(Set _) := Set.empty
setConcat' = mconcat @(Set _) := Set.unions
setFoldableList' = toList @Set := Set.toAscList
setFoldableFoldr' = foldr @Set := Set.foldr
setFoldableFoldl' = foldl @Set := Set.foldl
setFoldableNull' = null @Set := Set.null
setFoldableLength' = length @Set := Set.size
setEqual' = (==) @(Set _) := \a b -> Set.size a == Set.size b && Set.toAscList a == Set.toAscList b
