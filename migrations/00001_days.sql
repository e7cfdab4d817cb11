-- The calendar, the days and their puzzles.

-- +goose Up
CREATE TABLE gridpress.calendar (
    only_row       boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    first_day      date NOT NULL,
    first_number   integer NOT NULL CHECK (first_number >= 0),
    timezone       text NOT NULL,
    release_offset interval NOT NULL,
    review         text NOT NULL CHECK (review IN ('optional', 'required'))
);

CREATE TABLE gridpress.days (
    number          integer PRIMARY KEY CHECK (number >= 0),
    date            date NOT NULL UNIQUE,
    release_at      timestamptz NOT NULL,
    next_release_at timestamptz NOT NULL,
    -- The one fact that release rests on. Null while the day waits for a required approval.
    visible_from    timestamptz CONSTRAINT not_visible_early CHECK (visible_from >= release_at),
    status          text NOT NULL CHECK (status IN ('draft', 'approved')),
    locked          boolean NOT NULL,
    -- The slots that the day was made for, with their recipes, so that reroll and audit need no config.
    slots           jsonb NOT NULL CHECK (jsonb_array_length(slots) > 0),
    created_at      timestamptz NOT NULL DEFAULT clock_timestamp()
);

CREATE INDEX days_release_at ON gridpress.days (release_at);
CREATE INDEX days_next_release_at ON gridpress.days (next_release_at);

CREATE TABLE gridpress.puzzles (
    day_number    integer NOT NULL REFERENCES gridpress.days ON DELETE CASCADE,
    slot          text NOT NULL,
    position      integer NOT NULL CHECK (position >= 1),
    label         text NOT NULL,
    title         text NOT NULL DEFAULT '',
    author        text NOT NULL DEFAULT '',
    revision      integer NOT NULL CHECK (revision >= 1),
    size          integer NOT NULL CHECK (size IN (6, 9)),
    givens        text NOT NULL CONSTRAINT givens_are_a_grid CHECK (length(givens) = size * size AND givens !~ '[^.1-9]'),
    solution      text NOT NULL CONSTRAINT solution_is_a_grid CHECK (length(solution) = size * size AND solution !~ '[^1-9]'),
    -- A hash of the canonical form: equal for puzzles that are the same in disguise.
    fingerprint   bigint NOT NULL,
    ladder        text NOT NULL,
    level         text NOT NULL,
    techniques    jsonb NOT NULL CHECK (jsonb_typeof(techniques) = 'object'),
    effort        double precision NOT NULL CHECK (effort >= 0 AND effort < 'Infinity'),
    effort_model  integer NOT NULL,
    recipe        jsonb CHECK (jsonb_typeof(recipe) = 'object'),
    making        jsonb CHECK (jsonb_typeof(making) = 'object'),
    waives_repeat boolean NOT NULL,
    waives_level  boolean NOT NULL,
    PRIMARY KEY (day_number, slot),
    UNIQUE (day_number, position),
    -- Ranges of one value stand in for equality, which gist lacks without an extension.
    CONSTRAINT no_repeat_of_mini_within_a_year EXCLUDE USING gist (
        int8range(fingerprint, fingerprint, '[]') WITH &&,
        int4range(day_number, day_number + 365, '[]') WITH &&
    ) WHERE (size = 6 AND NOT waives_repeat)
);

CREATE UNIQUE INDEX no_repeat_of_9x9 ON gridpress.puzzles (fingerprint) WHERE size = 9 AND NOT waives_repeat;
CREATE UNIQUE INDEX no_repeat_of_mini_givens ON gridpress.puzzles (givens) WHERE size = 6 AND NOT waives_repeat;
CREATE INDEX puzzles_fingerprint ON gridpress.puzzles (fingerprint);

-- Whoever writes a day calls this first. It stores the calendar if there is none, takes the lock
-- that orders all writers, and fails if the day was worked out on a calendar that has since changed.
-- +goose StatementBegin
CREATE FUNCTION gridpress.hold_calendar(date, integer, text, interval, text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO gridpress.calendar (first_day, first_number, timezone, release_offset, review)
    VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING;
    PERFORM FROM gridpress.calendar
    WHERE (first_day, first_number, timezone, release_offset, review) = ($1, $2, $3, $4, $5) FOR UPDATE;
    IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'the stored calendar differs', CONSTRAINT = 'calendar_is_current';
    END IF;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION gridpress.refuse() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING MESSAGE = TG_ARGV[0], CONSTRAINT = TG_NAME;
END $$;
-- +goose StatementEnd

CREATE TRIGGER numbering_is_fixed BEFORE UPDATE ON gridpress.calendar FOR EACH ROW
WHEN ((OLD.first_day, OLD.first_number) <> (NEW.first_day, NEW.first_number))
EXECUTE FUNCTION gridpress.refuse('first_day and first_number never change');

CREATE TRIGGER numbering_is_fixed BEFORE UPDATE ON gridpress.days FOR EACH ROW
WHEN ((OLD.number, OLD.date) <> (NEW.number, NEW.date))
EXECUTE FUNCTION gridpress.refuse('a day keeps its number and date');

-- +goose StatementBegin
CREATE FUNCTION gridpress.check_new_day() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM gridpress.calendar WHERE NEW.date - first_day = NEW.number - first_number) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s does not fall on %s', NEW.number, NEW.date);
    END IF;
    IF jsonb_array_length(NEW.slots) <> (
        SELECT count(*) FROM gridpress.puzzles p
        WHERE p.day_number = NEW.number
          AND p.slot = NEW.slots -> (p.position - 1) ->> 'name'
          AND (p.waives_level OR p.level = NEW.slots -> (p.position - 1) -> 'recipe' ->> 'level')
    ) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s lacks a puzzle of the right level in some slot', NEW.number);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE CONSTRAINT TRIGGER day_is_whole AFTER INSERT ON gridpress.days
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION gridpress.check_new_day();

-- The constraints on repeats leave waived puzzles out, but a new day must not repeat those either.
-- +goose StatementBegin
CREATE FUNCTION gridpress.check_waived_twins() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM gridpress.puzzles p JOIN gridpress.puzzles twin USING (fingerprint)
        WHERE p.day_number = NEW.number AND NOT p.waives_repeat
          AND twin.day_number <> NEW.number AND twin.waives_repeat
          AND (p.size = 9 OR twin.givens = p.givens OR abs(twin.day_number - p.day_number) <= 365)
    ) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s repeats a puzzle that was itself a waived repeat', NEW.number);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER no_repeat_of_waived AFTER INSERT ON gridpress.days
FOR EACH ROW EXECUTE FUNCTION gridpress.check_waived_twins();

-- +goose StatementBegin
CREATE FUNCTION gridpress.keep_released() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.visible_from <= clock_timestamp()
        AND (TG_OP = 'DELETE' OR NEW.visible_from IS DISTINCT FROM OLD.visible_from) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s is released, and stays so', OLD.number);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- Deferred, since a transaction that began before a release can commit after it.
CREATE CONSTRAINT TRIGGER released_stays_released AFTER UPDATE OF visible_from OR DELETE ON gridpress.days
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION gridpress.keep_released();
