-- References are deferred because a batch groups its rows by statement, not by campaign.

CREATE TABLE campaigns (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    state    BLOB NOT NULL -- the table as JSON, without its characters
) STRICT;
CREATE INDEX campaigns_by_guild ON campaigns (guild_id);

CREATE TABLE channels (
    id          INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX channels_by_campaign ON channels (campaign_id);

CREATE TABLE characters (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    id          INTEGER NOT NULL,
    state       BLOB NOT NULL, -- without its pack
    PRIMARY KEY (campaign_id, id)
) STRICT;

-- Apart from the characters, so that changing a number does not rewrite hundreds of items.
CREATE TABLE packs (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    id          INTEGER NOT NULL, -- its character's
    state       BLOB NOT NULL,
    PRIMARY KEY (campaign_id, id)
) STRICT;

CREATE TABLE entries (
    campaign_id    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    number         INTEGER NOT NULL CHECK (number > 0),
    interaction_id INTEGER UNIQUE,
    topics         TEXT NOT NULL,
    receipt        TEXT, -- "channel id/message id", once it has been posted
    hash           TEXT NOT NULL,
    body           BLOB NOT NULL, -- the exact bytes that were hashed
    PRIMARY KEY (campaign_id, number)
) STRICT;
-- So that searching a ledger does not read the bodies of the entries that it passes over.
CREATE INDEX entries_by_topics ON entries (campaign_id, number, topics);

CREATE TABLE seeds (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    id          INTEGER NOT NULL,
    secret      BLOB NOT NULL CHECK (length(secret) = 32),
    PRIMARY KEY (campaign_id, id)
) STRICT, WITHOUT ROWID;

-- People and their words stay outside the hashes, so that they can be forgotten.
CREATE TABLE people (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    id          INTEGER NOT NULL,
    state       BLOB NOT NULL,
    user_id     INTEGER GENERATED ALWAYS AS (json_extract(CAST(state AS TEXT), '$.user_id')) VIRTUAL,
    PRIMARY KEY (campaign_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX people_by_user ON people (user_id);

CREATE TABLE texts (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    id          INTEGER NOT NULL,
    state       BLOB NOT NULL,
    PRIMARY KEY (campaign_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE definitions (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    id          INTEGER NOT NULL,
    state       BLOB NOT NULL,
    PRIMARY KEY (campaign_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE cards (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    id          TEXT NOT NULL,
    state       BLOB NOT NULL,
    PRIMARY KEY (campaign_id, id)
) STRICT, WITHOUT ROWID;

-- Servers that removed the bot, with the Unix time at which that was noticed.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    since    INTEGER NOT NULL
) STRICT;

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
