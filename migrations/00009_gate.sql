-- Each puzzle carries the rule for its solution and its hints, and each day the date that it was made for.

-- +goose Up
-- Every earlier release names the column status in each query that reads or writes a day. Without it, one that is
-- still running fails, where it would otherwise give out days that it does not understand.
ALTER TABLE gridpress.days DROP CONSTRAINT days_status_check;
ALTER TABLE gridpress.days ALTER COLUMN status TYPE boolean USING status = 'approved';
ALTER TABLE gridpress.days RENAME COLUMN status TO approved;

-- Null unless the day has moved since its puzzles were made. The next fill then remakes a draft.
ALTER TABLE gridpress.days ADD COLUMN made_for date;

ALTER TABLE gridpress.calendar
    -- The rules that new puzzles get, as {"solutions": RULE, "slots": {SLOT: {"solutions": RULE, "hints": BOOLEAN}}}.
    ADD COLUMN spoilers jsonb,
    -- Rises whenever the rule of a stored puzzle changes.
    ADD COLUMN spoilers_revision bigint NOT NULL DEFAULT 0;

ALTER TABLE gridpress.puzzles
    ADD COLUMN solutions text NOT NULL DEFAULT 'always'
        CHECK (solutions ~ '^(always|never|next-day|(next-day\+)?[1-9][0-9]{0,2}d)$'),
    -- Null means that hints come with the solution.
    ADD COLUMN hints     boolean,
    -- What was loosened, and why, where the slot's own recipe had no puzzle left.
    ADD COLUMN fallback  text NOT NULL DEFAULT '';
CREATE INDEX puzzles_withheld ON gridpress.puzzles (series) WHERE solutions <> 'always' OR NOT hints;
CREATE INDEX puzzles_fallback ON gridpress.puzzles (series, day_number) WHERE fallback <> '';

-- Under logical replication, a table with no primary key refuses every update and delete.
ALTER TABLE gridpress.results ADD COLUMN id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY;

CREATE FUNCTION gridpress.delay_of(solutions text) RETURNS integer LANGUAGE sql IMMUTABLE
RETURN coalesce(substring(solutions FROM '([0-9]+)d$')::integer, 0);

CREATE FUNCTION gridpress.stricter_solutions(a text, b text) RETURNS text LANGUAGE sql STABLE
RETURN CASE
    WHEN 'never' IN (a, b) THEN 'never'
    WHEN a = 'always' AND b = 'always' THEN 'always'
    ELSE concat_ws('+',
        CASE WHEN a LIKE 'next-day%' OR b LIKE 'next-day%' THEN 'next-day' END,
        nullif(greatest(gridpress.delay_of(a), gridpress.delay_of(b)), 0) || 'd') END;

CREATE FUNCTION gridpress.days_later(instant timestamptz, days integer, zone text) RETURNS timestamptz LANGUAGE sql STABLE
RETURN CASE WHEN days = 0 THEN instant ELSE ((instant AT TIME ZONE zone) + make_interval(days => days)) AT TIME ZONE zone END;

-- When readers get an answer, counted from the moment that its day really went out. The twin of public.dueOf.
CREATE FUNCTION gridpress.solution_at(solutions text, release_at timestamptz, next_release_at timestamptz, out_at timestamptz, zone text)
RETURNS timestamptz LANGUAGE sql STABLE
RETURN CASE solutions WHEN 'always' THEN out_at WHEN 'never' THEN NULL ELSE greatest(
    gridpress.days_later(out_at, gridpress.delay_of(solutions), zone),
    CASE WHEN solutions NOT LIKE 'next-day%' THEN NULL
         WHEN out_at < next_release_at THEN next_release_at
         ELSE gridpress.days_later(out_at, greatest(1, round(extract(epoch FROM next_release_at - release_at) / 86400))::integer, zone) END) END;

-- Whoever stores a puzzle, and under whatever config, it withholds at least what its series does.
-- +goose StatementBegin
CREATE FUNCTION gridpress.apply_spoilers() RETURNS trigger
LANGUAGE plpgsql AS $$
DECLARE
    spoilers  jsonb   := (SELECT c.spoilers FROM gridpress.calendar c WHERE c.series = NEW.series);
    solutions text    := coalesce(spoilers -> 'slots' -> NEW.slot ->> 'solutions', nullif(spoilers ->> 'solutions', ''), 'always');
    hints     boolean := spoilers -> 'slots' -> NEW.slot ->> 'hints';
    own       text    := coalesce(NEW.solutions, 'always');
BEGIN
    NEW.solutions := gridpress.stricter_solutions(own, solutions);
    NEW.hints := CASE
        WHEN NOT hints OR NOT NEW.hints THEN false
        WHEN NEW.solutions <> 'always' AND coalesce(hints, solutions = 'always') AND coalesce(NEW.hints, own = 'always') THEN true END;
    RETURN NEW;
END $$;
-- +goose StatementEnd

CREATE TRIGGER spoilers_apply BEFORE INSERT ON gridpress.puzzles FOR EACH ROW EXECUTE FUNCTION gridpress.apply_spoilers();

-- As before, but the rule of a released puzzle may change too.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION gridpress.keep_released_puzzle() RETURNS trigger
LANGUAGE plpgsql AS $$
DECLARE
    changed gridpress.puzzles := coalesce(OLD, NEW);
    free    text[] := '{digest, rating, solutions, hints}';
    allowed boolean;
BEGIN
    IF TG_OP = 'UPDATE' THEN
        allowed := to_jsonb(OLD) - free = to_jsonb(NEW) - free
            OR NOT gridpress.is_released(OLD.series, OLD.day_number) AND NOT gridpress.is_released(NEW.series, NEW.day_number);
    ELSIF TG_OP = 'INSERT' THEN
        allowed := EXISTS (SELECT FROM gridpress.days WHERE (series, number) = (NEW.series, NEW.day_number)
                           AND (slots -> (NEW.position - 1) ->> 'name' = NEW.slot OR NOT coalesce(visible_from <= clock_timestamp(), false)));
    ELSE
        allowed := NOT gridpress.is_released(OLD.series, OLD.day_number)
            OR EXISTS (SELECT FROM gridpress.history WHERE (series, day_number) = (OLD.series, OLD.day_number) AND previous = to_jsonb(OLD))
            AND EXISTS (SELECT FROM gridpress.puzzles WHERE (series, day_number, slot) = (OLD.series, OLD.day_number, OLD.slot));
    END IF;
    IF NOT allowed THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s is released, so only a correction changes its puzzles', changed.day_number);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE OR REPLACE VIEW gridpress.published WITH (security_barrier) AS
SELECT CASE WHEN d.released THEN d.number END AS day_number,
       CASE WHEN d.released THEN d.date END AS date,
       CASE WHEN d.released THEN d.release_at END AS release_at,
       CASE WHEN d.released THEN p.slot END AS slot,
       CASE WHEN d.released THEN p.position END AS position,
       CASE WHEN d.released THEN p.label END AS label,
       CASE WHEN d.released THEN p.title END AS title,
       CASE WHEN d.released THEN p.size END AS size,
       CASE WHEN d.released THEN CASE p.size WHEN 9 THEN 3 ELSE 2 END END AS box_rows,
       CASE WHEN d.released THEN CASE p.size WHEN 4 THEN 2 ELSE 3 END END AS box_cols,
       CASE WHEN d.released THEN p.ladder END AS ladder,
       CASE WHEN d.released THEN p.level END AS level,
       CASE WHEN d.released THEN p.givens END AS givens,
       CASE WHEN d.released THEN p.solution END AS solution,
       CASE WHEN d.released THEN length(replace(p.givens, '.', '')) END AS clues,
       CASE WHEN d.released THEN p.effort END AS effort,
       CASE WHEN d.released THEN p.author END AS author,
       CASE WHEN d.released THEN p.revision END AS revision,
       s.series,
       CASE WHEN d.released THEN p.variant END AS variant,
       CASE WHEN d.released THEN p.rules END AS rules,
       CASE WHEN d.released THEN p.rating END AS rating,
       CASE WHEN d.released THEN due.at END AS solution_at,
       CASE WHEN d.released THEN coalesce(p.hints, due.at <= statement_timestamp(), false) END AS hints
FROM (SELECT (SELECT series FROM gridpress.days
              WHERE series = c.series AND visible_from <= statement_timestamp() ORDER BY number LIMIT 1) AS series,
             timezone
      FROM gridpress.calendar c OFFSET 0) s,
LATERAL (SELECT number, date, release_at, next_release_at, visible_from, visible_from <= statement_timestamp() AS released
         FROM gridpress.days
         WHERE series = s.series AND visible_from <= statement_timestamp() OFFSET 0) d,
LATERAL (SELECT * FROM gridpress.puzzles WHERE (series, day_number) = (s.series, d.number) OFFSET 0) p,
LATERAL (SELECT gridpress.solution_at(p.solutions, d.release_at, d.next_release_at, d.visible_from, s.timezone) AS at) due;

-- What is stored takes the rules of the stored settings. The migrating process adds its config's before it commits.
UPDATE gridpress.calendar SET spoilers = (settings -> 'api') - 'Title' - 'BaseURL';
UPDATE gridpress.puzzles p SET
    solutions = coalesce(c.spoilers -> 'slots' -> p.slot ->> 'solutions', nullif(c.spoilers ->> 'solutions', ''), 'always'),
    hints = (c.spoilers -> 'slots' -> p.slot ->> 'hints')::boolean
FROM gridpress.calendar c WHERE c.series = p.series AND c.spoilers <> '{"solutions": "always"}';

-- A day that was moved, and not remade since, was made for the date that it first left.
UPDATE gridpress.days d SET made_for = nullif((
    SELECT substring(h.text FROM '^from ([0-9-]{10})')::date FROM gridpress.history h
    WHERE (h.series, h.day_number) = (d.series, d.number) AND h.action = 'move' AND NOT EXISTS (
        SELECT FROM gridpress.history r WHERE (r.series, r.day_number) = (d.series, d.number) AND r.action = 'remake' AND r.id > h.id)
    ORDER BY h.id LIMIT 1), d.date)
WHERE NOT gridpress.is_released(d.series, d.number);

-- Later migrations of the same transaction cannot alter a table whose deferred triggers are pending.
SET CONSTRAINTS ALL IMMEDIATE;
SET CONSTRAINTS ALL DEFERRED;
