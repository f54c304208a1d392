-- The games after a draft. The record knows players only by seat, so it names nobody.
CREATE TABLE tournaments (
    draft_id INTEGER PRIMARY KEY REFERENCES drafts ON DELETE CASCADE,
    over INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    posted INTEGER NOT NULL DEFAULT 0, -- The newest revision that its channel has been shown.
    record TEXT NOT NULL
);
CREATE INDEX tournaments_unposted ON tournaments (draft_id) WHERE posted < revision;

CREATE TABLE match_posts (
    draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    topic TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (draft_id, topic)
) WITHOUT ROWID;

-- Season 1 needs no row: it runs until the server starts another.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    started_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

-- Each person's line in the final standings of a draft's games.
CREATE TABLE results (
    draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    place INTEGER NOT NULL,
    players INTEGER NOT NULL,
    points INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (draft_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_by_season ON results (guild_id, season);
CREATE INDEX results_by_person ON results (user_id, guild_id);

-- Running totals, added to once for each released draft.
CREATE TABLE tallied_lists (
    guild_id INTEGER NOT NULL,
    list TEXT NOT NULL,
    drafts INTEGER NOT NULL,
    PRIMARY KEY (guild_id, list)
) WITHOUT ROWID;

CREATE TABLE card_tallies (
    guild_id INTEGER NOT NULL,
    list TEXT NOT NULL,
    card TEXT NOT NULL,
    seen INTEGER NOT NULL,
    taken INTEGER NOT NULL,
    PRIMARY KEY (guild_id, list, card)
) WITHOUT ROWID;

-- What is still owed to a draft that finished ('pair') or was released ('tally'). Triggers note it
-- in the draft's own transaction, so no crash can come between the event and the note.
CREATE TABLE chores (
    draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    chore TEXT NOT NULL,
    PRIMARY KEY (draft_id, chore)
) WITHOUT ROWID;

CREATE TRIGGER draft_finished AFTER UPDATE OF status ON drafts
WHEN NEW.status = 'finished' AND OLD.status != 'finished'
BEGIN INSERT INTO chores VALUES (NEW.id, 'pair'); END;

CREATE TRIGGER draft_released AFTER UPDATE OF record ON drafts
WHEN NEW.status = 'finished' AND json_valid(NEW.record) AND json_valid(OLD.record)
    AND json_extract(NEW.record, '$.released') AND json_extract(OLD.record, '$.released') IS NOT 1
BEGIN INSERT INTO chores VALUES (NEW.id, 'tally'); END;

-- Servers that have removed the bot, and whose data is waiting to be erased.
CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, left_at REAL NOT NULL);
