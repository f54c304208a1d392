CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- Never reused, because posted buttons carry it.
    guild_id INTEGER NOT NULL,
    format TEXT NOT NULL,
    status TEXT NOT NULL,
    settled INTEGER NOT NULL DEFAULT 0,   -- Ended, and everyone has been told: start-up skips it.
    record TEXT NOT NULL
);
CREATE INDEX drafts_by_guild ON drafts (guild_id);
CREATE INDEX drafts_unsettled ON drafts (id) WHERE settled = 0;

-- Everyone whom a draft's record names.
CREATE TABLE draft_people (
    user_id INTEGER NOT NULL,
    draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    PRIMARY KEY (user_id, draft_id)
) WITHOUT ROWID;
CREATE INDEX draft_people_by_draft ON draft_people (draft_id);

CREATE TABLE draft_cards (
    draft_id INTEGER PRIMARY KEY REFERENCES drafts ON DELETE CASCADE,
    dealt TEXT NOT NULL
);

-- A step is one person's move together with the automatic moves that followed it.
CREATE TABLE steps (
    draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    step INTEGER NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (draft_id, step)
) WITHOUT ROWID;

-- The newest is the draft's state. The others are what undo can reach.
CREATE TABLE snapshots (
    draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    step INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    PRIMARY KEY (draft_id, step)
);

-- What each audience was last shown. Audience 0 is the board, and the rest are user ids.
CREATE TABLE deliveries (
    draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    audience INTEGER NOT NULL,
    shown TEXT NOT NULL,
    PRIMARY KEY (draft_id, audience)
) WITHOUT ROWID;

CREATE TABLE people (user_id INTEGER PRIMARY KEY, profile TEXT NOT NULL);
CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, profile TEXT NOT NULL);
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
