-- Who may do what: editors' roles, their identities at a company's sign-on, and readers whom a publisher signs in.

-- +goose Up
ALTER TABLE gridpress.editors
    ADD COLUMN role text NOT NULL DEFAULT 'chief' CHECK (role IN ('setter', 'viewer', 'editor', 'chief')),
    -- Empty for every series.
    ADD COLUMN only_series text[] NOT NULL DEFAULT '{}',
    -- Who they were at their first sign-in through a provider.
    ADD COLUMN issuer text,
    ADD COLUMN subject text CHECK ((subject IS NULL) = (issuer IS NULL)),
    ADD UNIQUE (issuer, subject);

-- An earlier release knows no roles, so its desk would let a setter do everything. It must find no session.
ALTER TABLE gridpress.sessions RENAME COLUMN secret_hash TO cookie_hash;

ALTER TABLE gridpress.puzzles ADD COLUMN brought_by text;

UPDATE gridpress.puzzles p SET brought_by = h.editor FROM gridpress.history h
WHERE (h.series, h.day_number, h.slot, h.revision, h.action) = (p.series, p.day_number, p.slot, p.revision, 'replace')
    AND p.recipe IS NULL AND NOT gridpress.is_released(p.series, p.day_number);

-- A player is known by a token of ours, or by the subject of the publisher's.
ALTER TABLE gridpress.players
    ALTER COLUMN token_hash DROP NOT NULL,
    ADD COLUMN subject_hash bytea UNIQUE,
    ADD CHECK ((token_hash IS NULL) <> (subject_hash IS NULL)),
    -- An erased subject may come back as a new player. Their saves count from here, above all that the old one's did.
    ADD COLUMN first_version bigint NOT NULL DEFAULT 0;
