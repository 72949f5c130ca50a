-- Each campaign's latest reveal whose files all reached Discord.
CREATE TABLE reveals (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    message_id  INTEGER NOT NULL -- of the first file
) STRICT;
