-- The public message of each open card, so that it can be redrawn.
CREATE TABLE card_messages (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    card_id     TEXT NOT NULL,
    channel_id  INTEGER NOT NULL,
    message_id  INTEGER NOT NULL,
    drawn       TEXT NOT NULL, -- a fingerprint of what it shows
    PRIMARY KEY (campaign_id, card_id)
) STRICT, WITHOUT ROWID;

-- What the buttons of a private message will do, until they are pressed or expire.
CREATE TABLE pending (
    id      INTEGER PRIMARY KEY,
    token   TEXT NOT NULL UNIQUE,
    user_id INTEGER NOT NULL,
    expires INTEGER NOT NULL, -- Unix time
    body    BLOB NOT NULL
) STRICT;
CREATE INDEX pending_by_user ON pending (user_id);
CREATE INDEX pending_by_expiry ON pending (expires);
