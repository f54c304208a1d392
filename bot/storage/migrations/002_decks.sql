-- A deck belongs to a seat, and not to a person, so it names nobody.
CREATE TABLE decks (
    draft_id INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    deck TEXT NOT NULL,
    previous TEXT, -- What the last change replaced, until that is undone.
    PRIMARY KEY (draft_id, seat)
) WITHOUT ROWID;
