-- Version 1. Offsets are code points into a document's text, end exclusive.

CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    domain TEXT NOT NULL,
    source TEXT NOT NULL,
    digest BLOB NOT NULL,  -- of the text, with its white space evened out
    length INTEGER NOT NULL,
    words INTEGER NOT NULL,
    suggested TEXT,
    labels TEXT
);
CREATE INDEX documents_by_digest ON documents (digest);

-- A document's text is its sentences joined. Showing an item then reads no more than it shows.
CREATE TABLE sentences (
    document INTEGER NOT NULL REFERENCES documents,
    start INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (document, start)
) WITHOUT ROWID;

CREATE TABLE items (
    -- Never used twice, so that an open page cannot answer an item that replaced its own.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents,
    domain TEXT NOT NULL,
    queue TEXT,  -- the frame, or 'objects', while every annotator is asked it
    kind TEXT NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    label TEXT NOT NULL,
    origin TEXT NOT NULL,
    lexical_unit TEXT,
    confidence REAL NOT NULL,  -- 2 where there is none, which sorts last
    suggestion TEXT,
    disputed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX items_by_place ON items (document, start);
CREATE INDEX items_in_order ON items (domain, queue) WHERE queue IS NOT NULL;
CREATE INDEX items_by_doubt ON items (domain, queue, confidence) WHERE queue IS NOT NULL;
CREATE INDEX items_disputed ON items (id) WHERE disputed;

CREATE TABLE answers (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    layer TEXT NOT NULL,
    version INTEGER NOT NULL,
    answer TEXT,  -- NULL once undone, so that the version goes on counting
    unjudged TEXT,  -- the domain, while an accepted motion is neither literal nor figurative
    PRIMARY KEY (item, layer)
) WITHOUT ROWID;
CREATE INDEX answers_by_layer ON answers (layer) WHERE answer IS NOT NULL;
CREATE INDEX answers_unjudged ON answers (layer, unjudged) WHERE unjudged IS NOT NULL;
