-- Seconds for which the bot has run. Whatever expires is timed by this, never by the host's clock.
CREATE TABLE running_clock (
    seconds INTEGER NOT NULL
) STRICT;
INSERT INTO running_clock VALUES (0);

CREATE TABLE timers (
    kind    TEXT NOT NULL,
    subject TEXT NOT NULL,
    started INTEGER NOT NULL, -- on the running clock
    PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;

-- Servers that the bot has been a member of. Only one of these can have removed it.
CREATE TABLE memberships (
    guild_id INTEGER PRIMARY KEY
) STRICT;

-- Format 1 also marked servers that had only installed the commands, so its marks prove nothing.
DROP TABLE departures;

-- Campaigns that are gone for good, and whose rows are being deleted a few at a time.
CREATE TABLE purges (
    id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE
) STRICT;
