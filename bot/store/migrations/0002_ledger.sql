-- bot/store/upgrade_to_2.py moves the rows into these tables, and then drops the old ones.

ALTER TABLE entries RENAME TO old_entries;
DROP INDEX entries_by_topics;

CREATE TABLE entries (
    campaign_id    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    number         INTEGER NOT NULL CHECK (number > 0),
    interaction_id INTEGER UNIQUE,
    time           INTEGER NOT NULL, -- Unix time
    topics         TEXT NOT NULL,
    receipt        TEXT, -- "channel id/message id", once it has been posted
    room           BLOB, -- held for the receipt, since a row that grew would split its full page
    hash           BLOB NOT NULL,
    outline        BLOB, -- only for a huge entry of format 1: its body with few changes, packed
    body           BLOB NOT NULL, -- the exact bytes that were hashed, packed
    PRIMARY KEY (campaign_id, number)
) STRICT;
-- So that searching a ledger does not read the bodies of the entries that it passes over.
CREATE INDEX entries_by_topics ON entries (campaign_id, number, time, topics);

-- JSON that entries and members refer to by its hash. A row never changes.
CREATE TABLE fragments (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    reference   TEXT NOT NULL,
    body        BLOB NOT NULL, -- packed
    PRIMARY KEY (campaign_id, reference)
) STRICT;

-- One row for each member of each mapping of structs in the game state, at any depth.
CREATE TABLE members (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    collection  TEXT NOT NULL, -- the mapping's path, such as characters/3/pack
    id          TEXT NOT NULL,
    position    INTEGER NOT NULL, -- keeps the mapping's order
    state       TEXT NOT NULL, -- JSON, without its own mappings of structs
    PRIMARY KEY (campaign_id, collection, id)
) STRICT, WITHOUT ROWID;

-- The number of the entry that committed to the seed.
ALTER TABLE seeds ADD COLUMN entry INTEGER NOT NULL DEFAULT 1;
