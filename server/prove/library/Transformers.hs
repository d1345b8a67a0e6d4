-- * mtl

fmapState' = fmap @(Lazy.StateT _ _) := \f m -> Lazy.StateT (\s -> fmap (\ ~(a, t) -> (f a, t)) (Lazy.runStateT m s))
pureState' = pure @(Lazy.StateT _ _) := \a -> Lazy.StateT (\s -> return (a, s))
apState' = (<*>) @(Lazy.StateT _ _) := \mf mx -> Lazy.StateT (\s -> Lazy.runStateT mf s >>= \ ~(f, t) -> Lazy.runStateT mx t >>= \ ~(x, u) -> return (f x, u))
bindState' = (>>=) @(Lazy.StateT _ _) := \m f -> Lazy.StateT (\s -> Lazy.runStateT m s >>= \ ~(a, t) -> Lazy.runStateT (f a) t)
keepRightState' = (*>) @(Lazy.StateT _ _) := \a b -> a >>= const b
stateState' = state @_ @(Lazy.StateT _ _) := \f -> Lazy.StateT (return . f)
getState' = get @_ @(Lazy.StateT _ _) := Lazy.StateT (\s -> return (s, s))
putState' = put @_ @(Lazy.StateT _ _) := \s -> Lazy.StateT (\_ -> return ((), s))
liftState' = lift @(Lazy.StateT _) := \m -> Lazy.StateT (\s -> m >>= \a -> return (a, s))
unwrapState' = Lazy.runStateT := \(Lazy.StateT f) -> f
runState' = Lazy.runState := \m s -> runIdentity (Lazy.runStateT m s)
evalState' = Lazy.evalState := \m s -> fst (Lazy.runState m s)
execState' = Lazy.execState := \m s -> snd (Lazy.runState m s)
evalStateT' = Lazy.evalStateT := \m s -> Lazy.runStateT m s >>= \ ~(a, _) -> return a
execStateT' = Lazy.execStateT := \m s -> Lazy.runStateT m s >>= \ ~(_, t) -> return t
fmapStrictState' = fmap @(Strict.StateT _ _) := \f m -> Strict.StateT (\s -> fmap (\ (a, t) -> (f a, t)) (Strict.runStateT m s))
pureStrictState' = pure @(Strict.StateT _ _) := \a -> Strict.StateT (\s -> return (a, s))
apStrictState' = (<*>) @(Strict.StateT _ _) := \mf mx -> Strict.StateT (\s -> Strict.runStateT mf s >>= \ (f, t) -> Strict.runStateT mx t >>= \ (x, u) -> return (f x, u))
bindStrictState' = (>>=) @(Strict.StateT _ _) := \m f -> Strict.StateT (\s -> Strict.runStateT m s >>= \ (a, t) -> Strict.runStateT (f a) t)
keepRightStrictState' = (*>) @(Strict.StateT _ _) := \a b -> a >>= const b
stateStrictState' = state @_ @(Strict.StateT _ _) := \f -> Strict.StateT (return . f)
getStrictState' = get @_ @(Strict.StateT _ _) := Strict.StateT (\s -> return (s, s))
putStrictState' = put @_ @(Strict.StateT _ _) := \s -> Strict.StateT (\_ -> return ((), s))
liftStrictState' = lift @(Strict.StateT _) := \m -> Strict.StateT (\s -> m >>= \a -> return (a, s))
unwrapStrictState' = Strict.runStateT := \(Strict.StateT f) -> f
runStrictState' = Strict.runState := \m s -> runIdentity (Strict.runStateT m s)
evalStrictState' = Strict.evalState := \m s -> fst (Strict.runState m s)
execStrictState' = Strict.execState := \m s -> snd (Strict.runState m s)
evalStrictStateT' = Strict.evalStateT := \m s -> Strict.runStateT m s >>= \ (a, _) -> return a
execStrictStateT' = Strict.execStateT := \m s -> Strict.runStateT m s >>= \ (_, t) -> return t
fmapReader' = fmap @(ReaderT _ _) := \f m -> ReaderT (fmap f . runReaderT m)
pureReader' = pure @(ReaderT _ _) := \a -> ReaderT (const (pure a))
apReader' = (<*>) @(ReaderT _ _) := \f x -> ReaderT (\r -> runReaderT f r <*> runReaderT x r)
bindReader' = (>>=) @(ReaderT _ _) := \m f -> ReaderT (\r -> runReaderT m r >>= \a -> runReaderT (f a) r)
keepRightReader' = (*>) @(ReaderT _ _) := \a b -> ReaderT (\r -> runReaderT a r *> runReaderT b r)
askReader' = ask @_ @(ReaderT _ _) := ReaderT return
localReader' = local @_ @(ReaderT _ _) := \f m -> ReaderT (runReaderT m . f)
readerReader' = reader @_ @(ReaderT _ _) := \f -> ReaderT (return . f)
liftReader' = lift @(ReaderT _) := \m -> ReaderT (const m)
unwrapReader' = runReaderT := \(ReaderT f) -> f
runReader' = runReader := \m r -> runIdentity (runReaderT m r)
unwrapIdentity' = runIdentity := \(Identity x) -> x
-- Instances differ in whether they evaluate the pair.
stateModifying' f' = state ((,) () . f') :~ get >>= \s -> put (f' s)
state' f = state f :~ get >>= \s -> put (snd (f s)) >> return (fst (f s))
reader' = reader :~ \f -> fmap f ask
gets' = gets := \f -> get >>= \s -> return (f s)
modifyAny' = modify := \f -> state ((,) () . f)
asks' = asks := reader
modifyStrictly' = modify' := \f -> get >>= \s -> put $! f s
censor' = censor @String := \f m -> pass (m >>= \a -> return (a, f))
#if MIN_VERSION_mtl(2,3,0)
liftEither' = liftEither := either throwError pure
#else
liftEither' = liftEither := either throwError return
#endif
throwEither' = throwError @_ @(Either _) := Left
catchEither' = catchError @_ @(Either _) := \m handler -> either handler Right m
askFunction' = ask @_ @((->) _) := id
ownStateState' = Lazy.state := \f -> Lazy.StateT (return . f)
ownGetState' = Lazy.get := Lazy.state (\s -> (s, s))
ownPutState' = Lazy.put := \s -> Lazy.state (\_ -> ((), s))
ownGetsState' = Lazy.gets := \f -> Lazy.state (\s -> (f s, s))
ownModifyState' = Lazy.modify := \f -> Lazy.state (\s -> ((), f s))
ownStateStrictState' = Strict.state := \f -> Strict.StateT (return . f)
ownGetStrictState' = Strict.get := Strict.state (\s -> (s, s))
ownPutStrictState' = Strict.put := \s -> Strict.state (\_ -> ((), s))
ownGetsStrictState' = Strict.gets := \f -> Strict.state (\s -> (f s, s))
ownModifyStrictState' = Strict.modify := \f -> Strict.state (\s -> ((), f s))

-- * ExceptT and MaybeT

unwrapExcept' = runExceptT := \(ExceptT m) -> m
runExcept' = runExcept := \m -> runIdentity (runExceptT m)
except' = except := \e -> ExceptT (return e)
throwE' = throwE := \e -> ExceptT (return (Left e))
catchE' = catchE := \m handler -> ExceptT (runExceptT m >>= either (runExceptT . handler) (return . Right))
withExceptT' = withExceptT := \f m -> ExceptT (fmap (either (Left . f) Right) (runExceptT m))
withExcept' = withExcept := withExceptT
fmapExcept' = fmap @(ExceptT _ _) := \f m -> ExceptT (fmap (fmap f) (runExceptT m))
pureExcept' = pure @(ExceptT _ _) := \a -> ExceptT (return (Right a))
apExcept' = (<*>) @(ExceptT _ _) := \mf mx -> mf >>= \f -> mx >>= \x -> pure (f x)
bindExcept' = (>>=) @(ExceptT _ _) := \m f -> ExceptT (runExceptT m >>= either (return . Left) (runExceptT . f))
keepRightExcept' = (*>) @(ExceptT _ _) := \a b -> a >>= const b
liftExcept' = lift @(ExceptT _) := \m -> ExceptT (liftM Right m)
throwExcept' = throwError @_ @(ExceptT _ _) := throwE
catchExcept' = catchError @_ @(ExceptT _ _) := catchE
unwrapMaybeT' = runMaybeT := \(MaybeT m) -> m
fmapMaybeT' = fmap @(MaybeT _) := \f m -> MaybeT (fmap (fmap f) (runMaybeT m))
pureMaybeT' = pure @(MaybeT _) := \a -> MaybeT (return (Just a))
apMaybeT' = (<*>) @(MaybeT _) := \mf mx -> mf >>= \f -> mx >>= \x -> pure (f x)
bindMaybeT' = (>>=) @(MaybeT _) := \m f -> MaybeT (runMaybeT m >>= maybe (return Nothing) (runMaybeT . f))
keepRightMaybeT' = (*>) @(MaybeT _) := \a b -> a >>= const b
emptyMaybeT' = empty @(MaybeT _) := MaybeT (return Nothing)
orMaybeT' = (<|>) @(MaybeT _) := \a b -> MaybeT (runMaybeT a >>= maybe (runMaybeT b) (return . Just))
failMaybeT' = fail @(MaybeT _) := const empty
liftMaybeT' = lift @MaybeT := \m -> MaybeT (liftM Just m)

-- * WriterT

unwrapWriter' = Lazy.runWriterT := \(Lazy.WriterT m) -> m
runWriter' = Lazy.runWriter := \m -> runIdentity (Lazy.runWriterT m)
execWriter' = Lazy.execWriter := \m -> snd (Lazy.runWriter m)
execWriterT' = Lazy.execWriterT := \m -> Lazy.runWriterT m >>= \ ~(_, w) -> return w
fmapWriter' = fmap @(Lazy.WriterT _ _) := \f m -> Lazy.WriterT (fmap (\ ~(a, w) -> (f a, w)) (Lazy.runWriterT m))
pureWriter' = pure @(Lazy.WriterT _ _) := \a -> Lazy.WriterT (pure (a, mempty))
apWriter' = (<*>) @(Lazy.WriterT _ _) := \mf mx -> Lazy.WriterT (liftA2 (\ ~(f, v) ~(x, w) -> (f x, v `mappend` w)) (Lazy.runWriterT mf) (Lazy.runWriterT mx))
bindWriter' = (>>=) @(Lazy.WriterT _ _) := \m f -> Lazy.WriterT (Lazy.runWriterT m >>= \ ~(a, v) -> Lazy.runWriterT (f a) >>= \ ~(b, w) -> return (b, v `mappend` w))
liftWriter' = lift @(Lazy.WriterT _) := \m -> Lazy.WriterT (m >>= \a -> return (a, mempty))
ownTellWriter' = Lazy.tell := \w -> Lazy.WriterT (return ((), w))
tellWriter' = tell @_ @(Lazy.WriterT _ _) := Lazy.tell
writerWriter' = writer @_ @(Lazy.WriterT _ _) := \p -> Lazy.WriterT (return p)
listenWriter' = listen @_ @(Lazy.WriterT _ _) := \m -> Lazy.WriterT (Lazy.runWriterT m >>= \ ~(a, w) -> return ((a, w), w))
passWriter' = pass @_ @(Lazy.WriterT _ _) := \m -> Lazy.WriterT (Lazy.runWriterT m >>= \ ~((a, f), w) -> return (a, f w))
unwrapStrictWriter' = Strict.runWriterT := \(Strict.WriterT m) -> m
runStrictWriter' = Strict.runWriter := \m -> runIdentity (Strict.runWriterT m)
execStrictWriter' = Strict.execWriter := \m -> snd (Strict.runWriter m)
execStrictWriterT' = Strict.execWriterT := \m -> Strict.runWriterT m >>= \(_, w) -> return w
fmapStrictWriter' = fmap @(Strict.WriterT _ _) := \f m -> Strict.WriterT (fmap (\(a, w) -> (f a, w)) (Strict.runWriterT m))
pureStrictWriter' = pure @(Strict.WriterT _ _) := \a -> Strict.WriterT (pure (a, mempty))
apStrictWriter' = (<*>) @(Strict.WriterT _ _) := \mf mx -> Strict.WriterT (liftA2 (\(f, v) (x, w) -> (f x, v `mappend` w)) (Strict.runWriterT mf) (Strict.runWriterT mx))
bindStrictWriter' = (>>=) @(Strict.WriterT _ _) := \m f -> Strict.WriterT (Strict.runWriterT m >>= \(a, v) -> Strict.runWriterT (f a) >>= \(b, w) -> return (b, v `mappend` w))
liftStrictWriter' = lift @(Strict.WriterT _) := \m -> Strict.WriterT (m >>= \a -> return (a, mempty))
ownTellStrictWriter' = Strict.tell := \w -> Strict.WriterT (return ((), w))
tellStrictWriter' = tell @_ @(Strict.WriterT _ _) := Strict.tell
writerStrictWriter' = writer @_ @(Strict.WriterT _ _) := \p -> Strict.WriterT (return p)
listenStrictWriter' = listen @_ @(Strict.WriterT _ _) := \m -> Strict.WriterT (Strict.runWriterT m >>= \(a, w) -> return ((a, w), w))
passStrictWriter' = pass @_ @(Strict.WriterT _ _) := \m -> Strict.WriterT (Strict.runWriterT m >>= \((a, f), w) -> return (a, f w))

-- * RWST

unwrapRWS' = LazyRWS.runRWST := \(LazyRWS.RWST f) -> f
runRWS' = LazyRWS.runRWS := \m r s -> runIdentity (LazyRWS.runRWST m r s)
evalRWS' = LazyRWS.evalRWS := \m r s -> let (a, _, w) = LazyRWS.runRWS m r s in (a, w)
execRWS' = LazyRWS.execRWS := \m r s -> let (_, t, w) = LazyRWS.runRWS m r s in (t, w)
fmapRWS' = fmap @(LazyRWS.RWST _ _ _ _) := \f m -> LazyRWS.RWST (\r s -> fmap (\ ~(a, t, w) -> (f a, t, w)) (LazyRWS.runRWST m r s))
pureRWS' = pure @(LazyRWS.RWST _ _ _ _) := \a -> LazyRWS.RWST (\_ s -> return (a, s, mempty))
apRWS' = (<*>) @(LazyRWS.RWST _ _ _ _) := \mf mx -> LazyRWS.RWST (\r s -> LazyRWS.runRWST mf r s >>= \ ~(f, t, v) -> LazyRWS.runRWST mx r t >>= \ ~(x, u, w) -> return (f x, u, v `mappend` w))
bindRWS' = (>>=) @(LazyRWS.RWST _ _ _ _) := \m f -> LazyRWS.RWST (\r s -> LazyRWS.runRWST m r s >>= \ ~(a, t, v) -> LazyRWS.runRWST (f a) r t >>= \ ~(b, u, w) -> return (b, u, v `mappend` w))
returnRWS' = return @(LazyRWS.RWST _ _ _ _) := pure
thenRWS' = (>>) @(LazyRWS.RWST _ _ _ _) := \a b -> a >>= const b
replaceRWS' = (<$) @(LazyRWS.RWST _ _ _ _) := \x -> fmap (const x)
liftA2RWS' = liftA2 @(LazyRWS.RWST _ _ _ _) := \f a -> (<*>) (fmap f a)
keepRightRWS' = (*>) @(LazyRWS.RWST _ _ _ _) := \a b -> (id <$ a) <*> b
keepLeftRWS' = (<*) @(LazyRWS.RWST _ _ _ _) := liftA2 const
liftRWS' = lift @(LazyRWS.RWST _ _ _) := \m -> LazyRWS.RWST (\_ s -> m >>= \a -> return (a, s, mempty))
askRWS' = ask @_ @(LazyRWS.RWST _ _ _ _) := LazyRWS.RWST (\r s -> return (r, s, mempty))
readerRWS' = reader @_ @(LazyRWS.RWST _ _ _ _) := \f -> LazyRWS.RWST (\r s -> return (f r, s, mempty))
localRWS' = local @_ @(LazyRWS.RWST _ _ _ _) := \f m -> LazyRWS.RWST (\r s -> LazyRWS.runRWST m (f r) s)
getRWS' = get @_ @(LazyRWS.RWST _ _ _ _) := LazyRWS.RWST (\_ s -> return (s, s, mempty))
putRWS' = put @_ @(LazyRWS.RWST _ _ _ _) := \s -> LazyRWS.RWST (\_ _ -> return ((), s, mempty))
stateRWS' = state @_ @(LazyRWS.RWST _ _ _ _) := \f -> LazyRWS.RWST (\_ s -> let (a, t) = f s in return (a, t, mempty))
tellRWS' = tell @_ @(LazyRWS.RWST _ _ _ _) := \w -> LazyRWS.RWST (\_ s -> return ((), s, w))
unwrapStrictRWS' = StrictRWS.runRWST := \(StrictRWS.RWST f) -> f
runStrictRWS' = StrictRWS.runRWS := \m r s -> runIdentity (StrictRWS.runRWST m r s)
evalStrictRWS' = StrictRWS.evalRWS := \m r s -> let (a, _, w) = StrictRWS.runRWS m r s in (a, w)
execStrictRWS' = StrictRWS.execRWS := \m r s -> let (_, t, w) = StrictRWS.runRWS m r s in (t, w)
fmapStrictRWS' = fmap @(StrictRWS.RWST _ _ _ _) := \f m -> StrictRWS.RWST (\r s -> fmap (\(a, t, w) -> (f a, t, w)) (StrictRWS.runRWST m r s))
pureStrictRWS' = pure @(StrictRWS.RWST _ _ _ _) := \a -> StrictRWS.RWST (\_ s -> return (a, s, mempty))
apStrictRWS' = (<*>) @(StrictRWS.RWST _ _ _ _) := \mf mx -> StrictRWS.RWST (\r s -> StrictRWS.runRWST mf r s >>= \(f, t, v) -> StrictRWS.runRWST mx r t >>= \(x, u, w) -> return (f x, u, v `mappend` w))
bindStrictRWS' = (>>=) @(StrictRWS.RWST _ _ _ _) := \m f -> StrictRWS.RWST (\r s -> StrictRWS.runRWST m r s >>= \(a, t, v) -> StrictRWS.runRWST (f a) r t >>= \(b, u, w) -> return (b, u, v `mappend` w))
returnStrictRWS' = return @(StrictRWS.RWST _ _ _ _) := pure
thenStrictRWS' = (>>) @(StrictRWS.RWST _ _ _ _) := \a b -> a >>= const b
replaceStrictRWS' = (<$) @(StrictRWS.RWST _ _ _ _) := \x -> fmap (const x)
liftA2StrictRWS' = liftA2 @(StrictRWS.RWST _ _ _ _) := \f a -> (<*>) (fmap f a)
keepRightStrictRWS' = (*>) @(StrictRWS.RWST _ _ _ _) := \a b -> (id <$ a) <*> b
keepLeftStrictRWS' = (<*) @(StrictRWS.RWST _ _ _ _) := liftA2 const
liftStrictRWS' = lift @(StrictRWS.RWST _ _ _) := \m -> StrictRWS.RWST (\_ s -> m >>= \a -> return (a, s, mempty))
askStrictRWS' = ask @_ @(StrictRWS.RWST _ _ _ _) := StrictRWS.RWST (\r s -> return (r, s, mempty))
readerStrictRWS' = reader @_ @(StrictRWS.RWST _ _ _ _) := \f -> StrictRWS.RWST (\r s -> return (f r, s, mempty))
localStrictRWS' = local @_ @(StrictRWS.RWST _ _ _ _) := \f m -> StrictRWS.RWST (\r s -> StrictRWS.runRWST m (f r) s)
getStrictRWS' = get @_ @(StrictRWS.RWST _ _ _ _) := StrictRWS.RWST (\_ s -> return (s, s, mempty))
putStrictRWS' = put @_ @(StrictRWS.RWST _ _ _ _) := \s -> StrictRWS.RWST (\_ _ -> return ((), s, mempty))
stateStrictRWS' = state @_ @(StrictRWS.RWST _ _ _ _) := \f -> StrictRWS.RWST (\_ s -> case f s of (a, t) -> return (a, t, mempty))
tellStrictRWS' = tell @_ @(StrictRWS.RWST _ _ _ _) := \w -> StrictRWS.RWST (\_ s -> return ((), s, w))

-- * Effects of an inner monad
--
-- Types that decide no instance are erased, so @String only gives the test a monoid.

askThroughState' = ask @_ @(Lazy.StateT _ _) := lift ask
readerThroughState' = reader @_ @(Lazy.StateT _ _) := lift . reader
tellThroughState' = tell @String @(Lazy.StateT _ _) := lift . tell
throwErrorThroughState' = throwError @_ @(Lazy.StateT _ _) := lift . throwError
askThroughStrictState' = ask @_ @(Strict.StateT _ _) := lift ask
readerThroughStrictState' = reader @_ @(Strict.StateT _ _) := lift . reader
tellThroughStrictState' = tell @String @(Strict.StateT _ _) := lift . tell
throwErrorThroughStrictState' = throwError @_ @(Strict.StateT _ _) := lift . throwError
getThroughReader' = get @_ @(ReaderT _ _) := lift get
putThroughReader' = put @_ @(ReaderT _ _) := lift . put
stateThroughReader' = state @_ @(ReaderT _ _) := lift . state
tellThroughReader' = tell @String @(ReaderT _ _) := lift . tell
throwErrorThroughReader' = throwError @_ @(ReaderT _ _) := lift . throwError
getThroughExcept' = get @_ @(ExceptT _ _) := lift get
putThroughExcept' = put @_ @(ExceptT _ _) := lift . put
stateThroughExcept' = state @_ @(ExceptT _ _) := lift . state
askThroughExcept' = ask @_ @(ExceptT _ _) := lift ask
readerThroughExcept' = reader @_ @(ExceptT _ _) := lift . reader
tellThroughExcept' = tell @String @(ExceptT _ _) := lift . tell
getThroughMaybeT' = get @_ @(MaybeT _) := lift get
putThroughMaybeT' = put @_ @(MaybeT _) := lift . put
stateThroughMaybeT' = state @_ @(MaybeT _) := lift . state
askThroughMaybeT' = ask @_ @(MaybeT _) := lift ask
readerThroughMaybeT' = reader @_ @(MaybeT _) := lift . reader
tellThroughMaybeT' = tell @String @(MaybeT _) := lift . tell
throwErrorThroughMaybeT' = throwError @_ @(MaybeT _) := lift . throwError
getThroughWriter' = get @_ @(Lazy.WriterT _ _) := lift get
putThroughWriter' = put @_ @(Lazy.WriterT _ _) := lift . put
stateThroughWriter' = state @_ @(Lazy.WriterT _ _) := lift . state
askThroughWriter' = ask @_ @(Lazy.WriterT _ _) := lift ask
readerThroughWriter' = reader @_ @(Lazy.WriterT _ _) := lift . reader
throwErrorThroughWriter' = throwError @_ @(Lazy.WriterT _ _) := lift . throwError
getThroughStrictWriter' = get @_ @(Strict.WriterT _ _) := lift get
putThroughStrictWriter' = put @_ @(Strict.WriterT _ _) := lift . put
stateThroughStrictWriter' = state @_ @(Strict.WriterT _ _) := lift . state
askThroughStrictWriter' = ask @_ @(Strict.WriterT _ _) := lift ask
readerThroughStrictWriter' = reader @_ @(Strict.WriterT _ _) := lift . reader
throwErrorThroughStrictWriter' = throwError @_ @(Strict.WriterT _ _) := lift . throwError
catchThroughState' = catchError @_ @(Lazy.StateT _ _) := \m handler -> Lazy.StateT (\s -> Lazy.runStateT m s `catchError` \e -> Lazy.runStateT (handler e) s)
catchThroughStrictState' = catchError @_ @(Strict.StateT _ _) := \m handler -> Strict.StateT (\s -> Strict.runStateT m s `catchError` \e -> Strict.runStateT (handler e) s)
catchThroughReader' = catchError @_ @(ReaderT _ _) := \m handler -> ReaderT (\r -> runReaderT m r `catchError` \e -> runReaderT (handler e) r)
localThroughExcept' = local @_ @(ExceptT _ _) := \f m -> ExceptT (local f (runExceptT m))

-- * Sequencing, which must hold over a monad that breaks the laws

thenState' = (>>) @(Lazy.StateT _ _) := \a b -> a >>= const b
thenStrictState' = (>>) @(Strict.StateT _ _) := \a b -> a >>= const b
thenExcept' = (>>) @(ExceptT _ _) := \a b -> a >>= const b
thenMaybeT' = (>>) @(MaybeT _) := \a b -> a >>= const b
thenWriter' = (>>) @(Lazy.WriterT _ _) := \a b -> a >>= const b
thenStrictWriter' = (>>) @(Strict.WriterT _ _) := \a b -> a >>= const b
thenReader' = (>>) @(ReaderT _ _) := (*>)

-- * IO
-- No input can be made for these, so near misses hold them against the real ones.

ioLiftItself' = liftIO @IO := \m -> m
ioLiftExcept' = liftIO @(ExceptT _ _) := \m -> lift (liftIO m)
ioLiftMaybeT' = liftIO @(MaybeT _) := \m -> lift (liftIO m)
ioLiftReader' = liftIO @(ReaderT _ _) := \m -> lift (liftIO m)
ioLiftState' = liftIO @(Lazy.StateT _ _) := \m -> lift (liftIO m)
ioLiftStrictState' = liftIO @(Strict.StateT _ _) := \m -> lift (liftIO m)
ioPrint' = print := \x -> putStrLn (show x)
