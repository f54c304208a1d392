-- What an organiser has scheduled, once or weekly.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    host_id INTEGER, -- Both are null once the organiser has erased their data.
    host_name TEXT,
    record TEXT NOT NULL
);
CREATE INDEX nights_by_guild ON nights (guild_id);

-- One date of a night, from before its sign-up opens until its last pod ends.
CREATE TABLE evenings (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- Never reused, because posted buttons carry it.
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    record TEXT NOT NULL
);
CREATE INDEX evenings_by_night ON evenings (night_id);

CREATE TABLE sign_ups (
    id INTEGER PRIMARY KEY, -- The order of arrival, which decides the waiting list.
    evening_id INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (evening_id, user_id)
);
CREATE INDEX sign_ups_by_user ON sign_ups (user_id);
