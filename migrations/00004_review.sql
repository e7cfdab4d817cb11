-- Editors, and the history of what they did to each day.

-- +goose Up
CREATE TABLE gridpress.editors (
    name       text PRIMARY KEY CHECK (name <> ''),
    token_hash bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

-- A browser that is signed in to the desk.
CREATE TABLE gridpress.sessions (
    secret_hash bytea PRIMARY KEY,
    editor      text NOT NULL REFERENCES gridpress.editors ON DELETE CASCADE,
    expires_at  timestamptz NOT NULL
);

CREATE TABLE gridpress.history (
    id         bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    day_number integer NOT NULL REFERENCES gridpress.days ON DELETE CASCADE,
    at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    editor     text NOT NULL CHECK (editor <> ''),
    action     text NOT NULL,
    -- A note's text, or the reason for a correction.
    text       text NOT NULL DEFAULT '',
    -- For a change of puzzle: its slot, the revision that it made and the whole row that it replaced.
    slot       text,
    revision   integer CONSTRAINT change_has_revision CHECK ((revision IS NULL) = (slot IS NULL)),
    previous   jsonb
);

CREATE INDEX history_day ON gridpress.history (day_number, id);

-- +goose StatementBegin
CREATE FUNCTION gridpress.require_correction() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM gridpress.days WHERE number = NEW.day_number AND (locked OR visible_from <= clock_timestamp())) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s is released or locked: pass --correct REASON', NEW.day_number);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- Deferred, since an edit that began before a release can commit after it.
CREATE CONSTRAINT TRIGGER correction_has_reason AFTER INSERT ON gridpress.history
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.slot IS NOT NULL AND NEW.text = '')
EXECUTE FUNCTION gridpress.require_correction();
