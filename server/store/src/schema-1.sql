CREATE TABLE pairs (
    id TEXT NOT NULL UNIQUE,
    -- These come before the texts, so that counting and splitting need not read those.
    label TEXT CHECK (label IN ('same', 'differs')),
    old_program TEXT NOT NULL,
    new_program TEXT NOT NULL,
    lineage TEXT NOT NULL,
    entry TEXT NOT NULL,
    compiler TEXT NOT NULL,
    samewise TEXT NOT NULL,
    bob TEXT,
    evidence TEXT NOT NULL,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    position INTEGER PRIMARY KEY
) STRICT;

CREATE TABLE programs (
    id TEXT NOT NULL UNIQUE,
    tier TEXT NOT NULL CHECK (tier IN ('raw', 'type-checked', 'runnable')),
    entry TEXT,
    reason TEXT,
    call TEXT,
    compiler TEXT NOT NULL,
    samewise TEXT NOT NULL,
    code TEXT NOT NULL,
    position INTEGER PRIMARY KEY
) STRICT;

-- Each place where a pair or a program was seen. A missing revision or licence is empty.
CREATE TABLE origins (
    item TEXT NOT NULL,
    repository TEXT NOT NULL,
    revision TEXT NOT NULL,
    path TEXT NOT NULL,
    licence TEXT NOT NULL,
    PRIMARY KEY (item, repository, revision, path)
) STRICT, WITHOUT ROWID;

-- A commit that is not mined was there before the repository was first watched.
CREATE TABLE commits (
    repository TEXT NOT NULL,
    id TEXT NOT NULL,
    is_mined INTEGER NOT NULL,
    PRIMARY KEY (repository, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE watched (repository TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE forgotten (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE notices (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
