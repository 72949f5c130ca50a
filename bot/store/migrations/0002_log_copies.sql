-- Where each receipt was copied in the log channel, so that an undo can mark that copy too.
CREATE TABLE log_copies (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    message_id  INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, number)
) STRICT;
