CREATE TABLE card_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- New at every save, so it stands for these very cards.
    guild_id INTEGER NOT NULL,
    key TEXT NOT NULL,                    -- The name, as it is compared.
    name TEXT NOT NULL,
    link TEXT NOT NULL,                   -- Empty for a file or pasted text.
    total INTEGER NOT NULL,
    saved_at REAL NOT NULL,
    cards TEXT NOT NULL,
    UNIQUE (guild_id, key)
);

-- Imports that have been shown, and wait for Save.
CREATE TABLE card_list_previews (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- Never reused, because posted buttons carry it.
    guild_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    link TEXT NOT NULL,
    total INTEGER NOT NULL,
    saved_at REAL NOT NULL,
    cards TEXT NOT NULL
);
CREATE INDEX card_list_previews_by_guild ON card_list_previews (guild_id);
