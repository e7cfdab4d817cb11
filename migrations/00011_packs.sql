-- Packs: puzzles with no date. No view shows them, and the reader role has no right to them.

-- +goose Up
CREATE TABLE gridpress.packs (
    name  text PRIMARY KEY,
    title text NOT NULL
);

CREATE TABLE gridpress.pack_sections (
    pack     text NOT NULL REFERENCES gridpress.packs,
    name     text NOT NULL,
    position integer NOT NULL,
    wanted   integer NOT NULL CHECK (wanted >= 0),
    -- As a day stores it, with the section's band of effort.
    slot     jsonb NOT NULL CHECK (jsonb_typeof(slot) = 'object'),
    PRIMARY KEY (pack, name)
);

-- An id is the pack, the section and a number, with hyphens between them. Names may have hyphens too.
CREATE UNIQUE INDEX pack_ids_differ ON gridpress.pack_sections (lower(pack || '-' || name));

CREATE TABLE gridpress.pack_puzzles (
    key          bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    pack         text NOT NULL,
    section      text NOT NULL,
    -- Null until the section has all that it wants, and is put in order. Only then has a puzzle an id.
    number       integer CHECK (number >= 1),
    size         integer NOT NULL CHECK (size IN (4, 6, 9)),
    givens       text NOT NULL CHECK (length(givens) = size * size AND givens !~ '[^.1-9]'),
    solution     text NOT NULL CHECK (length(solution) = size * size AND solution !~ '[^1-9]'),
    fingerprint  bigint NOT NULL,
    variant      text NOT NULL,
    rules        jsonb CHECK ((rules IS NULL) = (variant = 'standard')),
    ladder       text NOT NULL,
    level        text NOT NULL,
    techniques   jsonb NOT NULL CHECK (jsonb_typeof(techniques) = 'object'),
    effort       double precision NOT NULL CHECK (effort >= 0 AND effort < 'Infinity'),
    effort_model integer NOT NULL,
    rating       double precision,
    recipe       jsonb NOT NULL CHECK (jsonb_typeof(recipe) = 'object'),
    FOREIGN KEY (pack, section) REFERENCES gridpress.pack_sections,
    UNIQUE (pack, section, number)
);

-- A pack has no date, so a 6x6 is a repeat in any disguise and for ever. A 4x4 has too few forms for that.
CREATE UNIQUE INDEX no_repeat_in_packs ON gridpress.pack_puzzles (fingerprint) WHERE size > 4;
CREATE UNIQUE INDEX no_repeat_of_4x4_in_packs ON gridpress.pack_puzzles (givens, md5(coalesce(rules, '{}')::text))
WHERE size = 4;

CREATE FUNCTION gridpress.pack_twins(size integer, fingerprint bigint, givens text, rules jsonb)
RETURNS SETOF gridpress.pack_puzzles LANGUAGE sql STABLE AS $$
    SELECT * FROM gridpress.pack_puzzles t WHERE $1 > 4 AND t.size > 4 AND t.fingerprint = $2
    UNION ALL
    SELECT * FROM gridpress.pack_puzzles t
    WHERE $1 = 4 AND t.size = 4 AND t.givens = $3 AND t.rules IS NOT DISTINCT FROM $4 $$;

-- The same from a pack's side: the puzzles of any series' days, with those that readers saw before a correction.
CREATE FUNCTION gridpress.day_twins(size integer, fingerprint bigint, givens text, rules jsonb)
RETURNS TABLE (series text, day_number integer, slot text, waived boolean) LANGUAGE sql STABLE AS $$
    SELECT t.series, t.day_number, t.slot, t.waives_repeat FROM gridpress.puzzles t
    WHERE t.fingerprint = $2 AND ($1 > 4 OR t.givens = $3 AND t.rules IS NOT DISTINCT FROM $4)
    UNION ALL
    SELECT h.series, h.day_number, h.slot, true FROM gridpress.history h
    WHERE h.seen_fingerprint = $2 AND ($1 > 4 OR h.previous ->> 'givens' = $3) $$;

-- No index spans two tables. So whoever writes to a pack waits for all who are writing a day's puzzles, and they for it:
-- whichever comes second then sees the other's rows.
-- +goose StatementBegin
CREATE FUNCTION gridpress.hold_packs() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    LOCK TABLE gridpress.puzzles IN SHARE ROW EXCLUSIVE MODE;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION gridpress.check_day_twins() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM gridpress.hold_packs();
    IF EXISTS (SELECT FROM gridpress.day_twins(NEW.size, NEW.fingerprint, NEW.givens, NEW.rules)) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('a puzzle of the pack %s repeats that of a day', NEW.pack);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER no_repeat_of_day AFTER INSERT OR UPDATE OF fingerprint, givens, rules ON gridpress.pack_puzzles
FOR EACH ROW EXECUTE FUNCTION gridpress.check_day_twins();

-- +goose StatementBegin
CREATE FUNCTION gridpress.check_pack_twins() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM gridpress.pack_twins(NEW.size, NEW.fingerprint, NEW.givens, NEW.rules)) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s repeats a puzzle of a pack', NEW.day_number);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER no_repeat_of_pack AFTER INSERT OR UPDATE OF fingerprint, givens, rules, waives_repeat ON gridpress.puzzles
FOR EACH ROW WHEN (NOT NEW.waives_repeat) EXECUTE FUNCTION gridpress.check_pack_twins();

CREATE TRIGGER id_keeps_its_puzzle BEFORE UPDATE OR DELETE ON gridpress.pack_puzzles FOR EACH ROW
WHEN (OLD.number IS NOT NULL) EXECUTE FUNCTION gridpress.refuse('the id of a pack''s puzzle never changes its puzzle');

CREATE TRIGGER never_emptied BEFORE TRUNCATE ON gridpress.pack_puzzles
EXECUTE FUNCTION gridpress.refuse('the puzzles of packs stay: to start afresh, drop the schema gridpress');
