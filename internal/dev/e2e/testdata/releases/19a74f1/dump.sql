
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA gridpress;

CREATE TYPE gridpress.name_range AS RANGE (
    subtype = text,
    multirange_type_name = gridpress.name_multirange,
    collation = pg_catalog."C"
);

CREATE FUNCTION gridpress.check_new_day() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF jsonb_array_length(NEW.slots) <> (
        SELECT count(*) FROM gridpress.puzzles p
        WHERE (p.series, p.day_number) = (NEW.series, NEW.number)
          AND p.slot = NEW.slots -> (p.position - 1) ->> 'name'
          AND (p.waives_level OR p.level = NEW.slots -> (p.position - 1) -> 'recipe' ->> 'level')
    ) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s lacks a puzzle of the right level in some slot', NEW.number);
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION gridpress.check_order() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF (SELECT NEW.date - date < NEW.number - number FROM gridpress.days
        WHERE series = NEW.series AND number < NEW.number ORDER BY number DESC LIMIT 1)
    OR (SELECT date - NEW.date < number - NEW.number FROM gridpress.days
        WHERE series = NEW.series AND number > NEW.number ORDER BY number LIMIT 1) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s cannot fall on %s, given the days around it', NEW.number, NEW.date);
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION gridpress.check_waived_twins() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF EXISTS (
        SELECT FROM gridpress.puzzles p, gridpress.twins(p) twin
        WHERE (p.series, p.day_number) = (NEW.series, NEW.number) AND NOT p.waives_repeat
          AND twin.waived AND (twin.series, twin.day_number) <> (NEW.series, NEW.number)
    ) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s repeats a puzzle that was itself a waived repeat, or was corrected away', NEW.number);
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION gridpress.drop_empty_circle() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM FROM gridpress.circles WHERE id = OLD.circle FOR UPDATE; -- so that the last two cannot each leave it to the other
    DELETE FROM gridpress.circles WHERE id = OLD.circle AND NOT EXISTS (SELECT FROM gridpress.members WHERE circle = OLD.circle);
    RETURN NULL;
END $$;

CREATE PROCEDURE gridpress.grant_reader()
    LANGUAGE plpgsql
    AS $$
BEGIN
    GRANT USAGE ON SCHEMA gridpress TO gridpress_reader;
    GRANT SELECT ON gridpress.published_puzzles, gridpress.published TO gridpress_reader;
END $$;

CREATE FUNCTION gridpress.hold_calendar(text, date, integer, text, interval, text, text, text) RETURNS void
    LANGUAGE plpgsql
    AS $_$
BEGIN
    INSERT INTO gridpress.calendar (series, first_day, first_number, timezone, release_offset, review, publishes, days_off)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING;
    PERFORM FROM gridpress.calendar
    WHERE (series, first_day, first_number, timezone, release_offset, review, publishes, days_off) = ($1, $2, $3, $4, $5, $6, $7, $8)
    FOR UPDATE;
    IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'the stored calendar differs', CONSTRAINT = 'calendar_is_current';
    END IF;
END $_$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE gridpress.days (
    number integer NOT NULL,
    date date NOT NULL,
    release_at timestamp with time zone NOT NULL,
    next_release_at timestamp with time zone NOT NULL,
    visible_from timestamp with time zone,
    status text NOT NULL,
    locked boolean NOT NULL,
    slots jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    series text DEFAULT 'main'::text NOT NULL,
    digest bytea,
    CONSTRAINT days_number_check CHECK ((number >= 0)),
    CONSTRAINT days_slots_check CHECK ((jsonb_array_length(slots) > 0)),
    CONSTRAINT days_status_check CHECK ((status = ANY (ARRAY['draft'::text, 'approved'::text]))),
    CONSTRAINT not_visible_early CHECK ((visible_from >= release_at))
);

CREATE FUNCTION gridpress.is_released(series text, number integer) RETURNS boolean
    LANGUAGE sql
    RETURN (EXISTS (SELECT FROM gridpress.days d WHERE (((d.series = is_released.series) AND (d.number = is_released.number)) AND (d.visible_from <= clock_timestamp()))));

CREATE FUNCTION gridpress.keep_released() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF OLD.visible_from <= clock_timestamp() AND (TG_OP = 'DELETE'
        OR (NEW.visible_from, NEW.release_at, NEW.date, NEW.slots) IS DISTINCT FROM (OLD.visible_from, OLD.release_at, OLD.date, OLD.slots)) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s is released, and stays so', OLD.number);
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION gridpress.keep_released_puzzle() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    changed gridpress.puzzles := coalesce(OLD, NEW);
    allowed boolean;
BEGIN
    IF TG_OP = 'UPDATE' THEN
        allowed := to_jsonb(OLD) - 'digest' - 'rating' = to_jsonb(NEW) - 'digest' - 'rating'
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

CREATE TABLE gridpress.puzzles (
    day_number integer NOT NULL,
    slot text NOT NULL,
    "position" integer NOT NULL,
    label text NOT NULL,
    title text DEFAULT ''::text NOT NULL,
    author text DEFAULT ''::text NOT NULL,
    revision integer NOT NULL,
    size integer NOT NULL,
    givens text NOT NULL,
    solution text NOT NULL,
    fingerprint bigint NOT NULL,
    ladder text NOT NULL,
    level text NOT NULL,
    techniques jsonb NOT NULL,
    effort double precision NOT NULL,
    effort_model integer NOT NULL,
    recipe jsonb,
    making jsonb,
    waives_repeat boolean NOT NULL,
    waives_level boolean NOT NULL,
    series text DEFAULT 'main'::text NOT NULL,
    variant text DEFAULT 'standard'::text NOT NULL,
    rules jsonb,
    rating double precision,
    digest bytea,
    CONSTRAINT givens_are_a_grid CHECK (((length(givens) = (size * size)) AND (givens !~ '[^.1-9]'::text))),
    CONSTRAINT puzzles_effort_check CHECK (((effort >= (0)::double precision) AND (effort < 'Infinity'::double precision))),
    CONSTRAINT puzzles_making_check CHECK ((jsonb_typeof(making) = 'object'::text)),
    CONSTRAINT puzzles_position_check CHECK (("position" >= 1)),
    CONSTRAINT puzzles_recipe_check CHECK ((jsonb_typeof(recipe) = 'object'::text)),
    CONSTRAINT puzzles_revision_check CHECK ((revision >= 1)),
    CONSTRAINT puzzles_size_check CHECK ((size = ANY (ARRAY[4, 6, 9]))),
    CONSTRAINT puzzles_techniques_check CHECK ((jsonb_typeof(techniques) = 'object'::text)),
    CONSTRAINT solution_is_a_grid CHECK (((length(solution) = (size * size)) AND (solution !~ '[^1-9]'::text))),
    CONSTRAINT variant_has_rules CHECK (((rules IS NULL) = (variant = 'standard'::text)))
);

CREATE FUNCTION gridpress.puzzle_digest(p gridpress.puzzles) RETURNS bytea
    LANGUAGE sql STABLE
    RETURN sha256(convert_to((jsonb_build_array((p).series, (p).day_number, (p).slot, (p).label, (p).title, (p).author, (p).revision))::text, 'UTF8'::name));

CREATE FUNCTION gridpress.refuse() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE check_violation USING MESSAGE = TG_ARGV[0], CONSTRAINT = TG_NAME;
END $$;

CREATE FUNCTION gridpress.release_digest(day date, release_at timestamp with time zone, visible_from timestamp with time zone) RETURNS bytea
    LANGUAGE sql STABLE
    RETURN sha256(((date_send(day) || timestamptz_send(release_at)) || COALESCE(timestamptz_send(visible_from), '\x'::bytea)));

CREATE FUNCTION gridpress.require_correction() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF EXISTS (SELECT FROM gridpress.days
               WHERE (series, number) = (NEW.series, NEW.day_number) AND (locked OR visible_from <= clock_timestamp())) THEN
        RAISE check_violation USING CONSTRAINT = TG_NAME,
            MESSAGE = format('day %s is released or locked, so a change needs a reason', NEW.day_number);
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION gridpress.tally() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    added gridpress.results[];
    taken gridpress.results[];
BEGIN
    IF TG_OP <> 'DELETE' THEN
        added := ARRAY(SELECT r::gridpress.results FROM new_rows r);
    END IF;
    IF TG_OP <> 'INSERT' THEN
        taken := ARRAY(SELECT r::gridpress.results FROM old_rows r);
    END IF;
    IF cardinality(added || taken) > 0 THEN
        -- In order, so that two writers cannot deadlock.
        INSERT INTO gridpress.tallies AS t
        SELECT series, day_number, slot, revision, standing,
               CASE WHEN seconds IS NULL THEN player % 16 WHEN seconds < 1000 THEN seconds
                    WHEN seconds < 10000 THEN seconds / 10 * 10 ELSE seconds / 100 * 100 END,
               sum(sign), coalesce(sum(sign * seconds), 0)
        FROM (SELECT *, 1 AS sign FROM unnest(added) UNION ALL SELECT *, -1 FROM unnest(taken)) r
        GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3, 4, 5, 6
        ON CONFLICT ON CONSTRAINT tallies_pkey DO UPDATE SET players = t.players + excluded.players, seconds = t.seconds + excluded.seconds;
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION gridpress.twins(p gridpress.puzzles) RETURNS TABLE(series text, day_number integer, slot text, waived boolean, replaced boolean)
    LANGUAGE sql STABLE
    AS $$
    SELECT t.series, t.day_number, t.slot, t.waived, t.replaced FROM (
        SELECT series, day_number, slot, givens, rules, waives_repeat AS waived, false AS replaced FROM gridpress.puzzles
        -- The second test matters if a row was altered and its fingerprint was not.
        WHERE fingerprint = p.fingerprint OR size < 9 AND NOT waives_repeat AND givens = p.givens AND rules IS NOT DISTINCT FROM p.rules
        UNION ALL
        SELECT series, day_number, slot, previous ->> 'givens', nullif(previous -> 'rules', 'null'), true, true
        FROM gridpress.history WHERE seen_fingerprint = p.fingerprint) t
    WHERE (t.series, t.day_number, t.slot) <> (p.series, p.day_number, p.slot) AND (p.size = 9 OR t.series = p.series AND (
        t.givens = p.givens AND t.rules IS NOT DISTINCT FROM p.rules OR p.size = 6 AND abs(t.day_number - p.day_number) <= 365)) $$;

CREATE TABLE gridpress.alerts (
    series text NOT NULL,
    event text NOT NULL,
    about integer NOT NULL,
    sent_at timestamp with time zone NOT NULL
);

CREATE TABLE gridpress.calendar (
    first_day date NOT NULL,
    first_number integer NOT NULL,
    timezone text NOT NULL,
    release_offset interval NOT NULL,
    review text NOT NULL,
    series text DEFAULT 'main'::text NOT NULL,
    publishes text DEFAULT ''::text NOT NULL,
    days_off text DEFAULT ''::text NOT NULL,
    settings jsonb,
    uid uuid DEFAULT gen_random_uuid() NOT NULL,
    uid_since timestamp with time zone,
    calibration jsonb,
    CONSTRAINT calendar_first_number_check CHECK ((first_number >= 0)),
    CONSTRAINT calendar_review_check CHECK ((review = ANY (ARRAY['optional'::text, 'required'::text])))
);

CREATE TABLE gridpress.circles (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    invite text NOT NULL
);

CREATE TABLE gridpress.editors (
    name text NOT NULL,
    token_hash bytea NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT editors_name_check CHECK ((name <> ''::text))
);

CREATE TABLE gridpress.exports (
    series text NOT NULL,
    day_number integer NOT NULL,
    slot text NOT NULL,
    destination text NOT NULL,
    format text NOT NULL,
    revision integer NOT NULL,
    content text NOT NULL,
    date date,
    only_solved boolean NOT NULL,
    editor text NOT NULL,
    exported_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL
);

CREATE TABLE gridpress.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);

ALTER TABLE gridpress.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME gridpress.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE gridpress.hidden_names (
    name text NOT NULL,
    editor text NOT NULL
);

CREATE TABLE gridpress.history (
    id bigint NOT NULL,
    day_number integer NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    editor text NOT NULL,
    action text NOT NULL,
    text text DEFAULT ''::text NOT NULL,
    slot text,
    revision integer,
    previous jsonb,
    series text DEFAULT 'main'::text NOT NULL,
    seen_fingerprint bigint,
    CONSTRAINT change_has_revision CHECK (((revision IS NULL) = (slot IS NULL))),
    CONSTRAINT history_editor_check CHECK ((editor <> ''::text))
);

ALTER TABLE gridpress.history ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME gridpress.history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE gridpress.members (
    id bigint NOT NULL,
    circle uuid NOT NULL,
    player bigint NOT NULL,
    name text NOT NULL
);

ALTER TABLE gridpress.members ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME gridpress.members_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE gridpress.players (
    id bigint NOT NULL,
    token_hash bytea NOT NULL,
    seen date DEFAULT CURRENT_DATE NOT NULL
);

ALTER TABLE gridpress.players ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME gridpress.players_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW gridpress.published WITH (security_barrier='true') AS
 SELECT
        CASE
            WHEN d.released THEN d.number
            ELSE NULL::integer
        END AS day_number,
        CASE
            WHEN d.released THEN d.date
            ELSE NULL::date
        END AS date,
        CASE
            WHEN d.released THEN d.release_at
            ELSE NULL::timestamp with time zone
        END AS release_at,
        CASE
            WHEN d.released THEN p.slot
            ELSE NULL::text
        END AS slot,
        CASE
            WHEN d.released THEN p."position"
            ELSE NULL::integer
        END AS "position",
        CASE
            WHEN d.released THEN p.label
            ELSE NULL::text
        END AS label,
        CASE
            WHEN d.released THEN p.title
            ELSE NULL::text
        END AS title,
        CASE
            WHEN d.released THEN p.size
            ELSE NULL::integer
        END AS size,
        CASE
            WHEN d.released THEN
            CASE p.size
                WHEN 9 THEN 3
                ELSE 2
            END
            ELSE NULL::integer
        END AS box_rows,
        CASE
            WHEN d.released THEN
            CASE p.size
                WHEN 4 THEN 2
                ELSE 3
            END
            ELSE NULL::integer
        END AS box_cols,
        CASE
            WHEN d.released THEN p.ladder
            ELSE NULL::text
        END AS ladder,
        CASE
            WHEN d.released THEN p.level
            ELSE NULL::text
        END AS level,
        CASE
            WHEN d.released THEN p.givens
            ELSE NULL::text
        END AS givens,
        CASE
            WHEN d.released THEN p.solution
            ELSE NULL::text
        END AS solution,
        CASE
            WHEN d.released THEN length(replace(p.givens, '.'::text, ''::text))
            ELSE NULL::integer
        END AS clues,
        CASE
            WHEN d.released THEN p.effort
            ELSE NULL::double precision
        END AS effort,
        CASE
            WHEN d.released THEN p.author
            ELSE NULL::text
        END AS author,
        CASE
            WHEN d.released THEN p.revision
            ELSE NULL::integer
        END AS revision,
    s.series,
        CASE
            WHEN d.released THEN p.variant
            ELSE NULL::text
        END AS variant,
        CASE
            WHEN d.released THEN p.rules
            ELSE NULL::jsonb
        END AS rules,
        CASE
            WHEN d.released THEN p.rating
            ELSE NULL::double precision
        END AS rating
   FROM ( SELECT ( SELECT days.series
                   FROM gridpress.days
                  WHERE ((days.series = c.series) AND (days.visible_from <= statement_timestamp()))
                  ORDER BY days.number
                 LIMIT 1) AS series
           FROM gridpress.calendar c
         OFFSET 0) s,
    LATERAL ( SELECT days.number,
            days.date,
            days.release_at,
            (days.visible_from <= statement_timestamp()) AS released
           FROM gridpress.days
          WHERE ((days.series = s.series) AND (days.visible_from <= statement_timestamp()))
         OFFSET 0) d,
    LATERAL ( SELECT puzzles.day_number,
            puzzles.slot,
            puzzles."position",
            puzzles.label,
            puzzles.title,
            puzzles.author,
            puzzles.revision,
            puzzles.size,
            puzzles.givens,
            puzzles.solution,
            puzzles.fingerprint,
            puzzles.ladder,
            puzzles.level,
            puzzles.techniques,
            puzzles.effort,
            puzzles.effort_model,
            puzzles.recipe,
            puzzles.making,
            puzzles.waives_repeat,
            puzzles.waives_level,
            puzzles.series,
            puzzles.variant,
            puzzles.rules,
            puzzles.rating
           FROM gridpress.puzzles
          WHERE ((puzzles.series = s.series) AND (puzzles.day_number = d.number))
         OFFSET 0) p;

CREATE VIEW gridpress.published_puzzles WITH (security_barrier='true') AS
 SELECT d.number AS day_number,
    d.date,
    d.release_at,
        CASE
            WHEN d.released THEN p.slot
            ELSE NULL::text
        END AS slot,
    p."position",
        CASE
            WHEN d.released THEN p.label
            ELSE NULL::text
        END AS label,
        CASE
            WHEN d.released THEN p.title
            ELSE NULL::text
        END AS title,
        CASE
            WHEN d.released THEN p.size
            ELSE NULL::integer
        END AS size,
        CASE
            WHEN d.released THEN (p.size / 3)
            ELSE NULL::integer
        END AS box_rows,
    3 AS box_cols,
        CASE
            WHEN d.released THEN p.ladder
            ELSE NULL::text
        END AS ladder,
        CASE
            WHEN d.released THEN p.level
            ELSE NULL::text
        END AS level,
        CASE
            WHEN d.released THEN p.givens
            ELSE NULL::text
        END AS givens,
        CASE
            WHEN d.released THEN p.solution
            ELSE NULL::text
        END AS solution,
        CASE
            WHEN d.released THEN length(replace(p.givens, '.'::text, ''::text))
            ELSE NULL::integer
        END AS clues,
        CASE
            WHEN d.released THEN p.effort
            ELSE NULL::double precision
        END AS effort,
        CASE
            WHEN d.released THEN p.author
            ELSE NULL::text
        END AS author,
        CASE
            WHEN d.released THEN p.revision
            ELSE NULL::integer
        END AS revision
   FROM (( SELECT days.number,
            days.date,
            days.release_at,
            (days.visible_from <= statement_timestamp()) AS released
           FROM gridpress.days
          WHERE (days.series = 'main'::text)) d
     JOIN gridpress.puzzles p ON (((p.series = 'main'::text) AND (p.day_number = d.number))))
  WHERE (d.released AND
        CASE
            WHEN d.released THEN ((p.variant = 'standard'::text) AND (p.size <> 4))
            ELSE NULL::boolean
        END);

CREATE TABLE gridpress.results (
    player bigint,
    series text NOT NULL,
    day_number integer NOT NULL,
    slot text NOT NULL,
    revision integer NOT NULL,
    standing text NOT NULL,
    started_at timestamp with time zone,
    seconds integer,
    hints integer DEFAULT 0 NOT NULL,
    CONSTRAINT results_check CHECK (((seconds IS NULL) = (standing = 'begun'::text))),
    CONSTRAINT results_standing_check CHECK ((standing = ANY (ARRAY['begun'::text, 'ranked'::text, 'aided'::text, 'unranked'::text])))
);

CREATE TABLE gridpress.runs (
    id bigint NOT NULL,
    trigger text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    days_made integer DEFAULT 0 NOT NULL,
    tries bigint DEFAULT 0 NOT NULL,
    error text,
    series text DEFAULT 'main'::text NOT NULL
);

ALTER TABLE gridpress.runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME gridpress.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE gridpress.sessions (
    secret_hash bytea NOT NULL,
    editor text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE gridpress.tallies (
    series text NOT NULL,
    day_number integer NOT NULL,
    slot text NOT NULL,
    revision integer NOT NULL,
    standing text NOT NULL,
    bucket integer NOT NULL,
    players integer NOT NULL,
    seconds bigint NOT NULL
)
WITH (fillfactor='50');

INSERT INTO gridpress.calendar VALUES ('2024-01-01', 101, 'Europe/London', '06:00:00', 'required', 'main', '', '', '{"api": {"Title": "The Daily", "BaseURL": "https://example.org/sudoku", "solutions": "always"}, "slots": [{"Name": "big", "Label": "Grande", "Levels": {"0": "hard", "1": "medium", "2": "medium", "3": "medium", "4": "medium", "5": "medium", "6": "hard"}, "Recipe": {"seed": "0", "size": 0, "level": "", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}, "Weekdays": null, "Candidates": 0}, {"Name": "mini", "Label": "", "Levels": null, "Recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}, "Weekdays": null, "Candidates": 0}], "title": "", "ladder": "classic", "player": {"Name": "", "Paper": "", "Accent": "", "Enabled": true, "Language": "", "Copyright": "", "PaperDark": "", "AccentDark": "", "LocalToday": false, "FrameAncestors": null}, "specials": [{"Date": "01-03", "Slot": "big", "Title": "With love", "Pattern": ".xx...xx.x..x.x..xx...x...xx.......xx..x.x..x.x..x..x...x...x.....x.x.......x....", "Require": ""}], "candidates": 4, "days_ahead": 0, "weekly_ramp": false}', 'f5271dcc-b12b-4d92-a7a4-3aa811387d9f', NULL, NULL);
INSERT INTO gridpress.calendar VALUES ('2024-01-01', 40, 'Europe/London', '06:00:00', 'optional', 'sunday', 'sun', '', '{"api": {"Title": "The Sunday Prize", "slots": {"tiny": {"hints": false}, "prize": {"solutions": "never"}, "killer": {"solutions": "7d"}, "trophy": {"solutions": "never"}}, "BaseURL": "https://example.org/sudoku", "solutions": "always"}, "print": {"prizes": {"trophy": {"count": 3, "instructions": "Send us the shaded cells."}}}, "slots": [{"Name": "trophy", "Label": "", "Levels": null, "Recipe": {"seed": "0", "size": 0, "level": "hard", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}, "Weekdays": null, "Candidates": 0}, {"Name": "killer", "Label": "", "Levels": null, "Recipe": {"seed": "0", "size": 0, "level": "easy", "ladder": "classic", "method": "", "variant": "killer", "version": 0, "symmetry": ""}, "Weekdays": null, "Candidates": 0}, {"Name": "tiny", "Label": "", "Levels": null, "Recipe": {"seed": "0", "size": 4, "level": "gentle", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}, "Weekdays": null, "Candidates": 0}], "title": "The Sunday Prize", "ladder": "classic", "player": {"Name": "", "Paper": "", "Accent": "", "Enabled": true, "Language": "", "Copyright": "", "PaperDark": "", "AccentDark": "", "LocalToday": false, "FrameAncestors": null}, "specials": null, "publishes": "sun", "candidates": 4, "days_ahead": 0, "weekly_ramp": false}', '38e6d4ae-9aea-4b8e-b824-430e50a2f349', NULL, NULL);
INSERT INTO gridpress.calendar VALUES ('2024-01-01', 1, 'Europe/London', '06:00:00', 'optional', 'timed', '', '2024-01-05', '{"api": {"Title": "The Daily", "BaseURL": "https://example.org/sudoku", "solutions": "always"}, "slots": [{"Name": "quick", "Label": "", "Levels": null, "Recipe": {"seed": "0", "size": 0, "level": "easy", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}, "Weekdays": null, "Candidates": 1}], "title": "", "ladder": "classic", "player": {"Name": "", "Paper": "", "Accent": "", "Enabled": true, "Language": "", "Copyright": "", "PaperDark": "", "AccentDark": "", "LocalToday": false, "FrameAncestors": null}, "specials": null, "candidates": 4, "days_ahead": 0, "weekly_ramp": false}', '981182bb-05a3-4065-b1f2-ac032f8e0fcc', NULL, '{"standard 9×9": {"power": 0.9969857632516608, "scale": 3.03468738255172}}');

INSERT INTO gridpress.circles VALUES ('a0348328-e5a8-452a-8da2-695c13c0d78c', 'The office', 'AIY4GRWCABSXLNGRS6JN4OELG2');

INSERT INTO gridpress.days VALUES (106, '2024-01-06', '2024-01-06 06:00:00+00', '2024-01-07 06:00:00+00', NULL, 'draft', false, '[{"name": "big", "turn": "hidden-pair", "label": "Grande", "recipe": {"seed": "0", "size": 9, "tidy": true, "level": "hard", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 24}, "candidates": 4, "effort_max": 14.52, "effort_min": 13.14, "rating_max": 3.6, "rating_min": 3, "effort_target": 13.83}, {"name": "mini", "label": "Mini", "recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 18}, "candidates": 4, "effort_max": 1.35, "effort_min": 1.32, "effort_target": 1.33}]', '2026-12-30 06:09:08.735516+00', 'main', '\xbaccc2f4bcc391c16c35b00a11942f706d3c55683a8e6198caf69281f2657320');
INSERT INTO gridpress.days VALUES (64385, '2200-01-02', '2200-01-02 06:00:00+00', '2200-01-03 06:00:00+00', NULL, 'draft', false, '[{"name": "big", "label": "Grande", "recipe": {"seed": "0", "size": 9, "level": "medium", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}}, {"name": "mini", "label": "Mini", "recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}}]', '2026-12-30 06:09:08.83673+00', 'main', '\x6afd53668369102dea9d4472eaaaa28812f0c16269601e8b9c0b52d8b10a26c3');
INSERT INTO gridpress.days VALUES (64386, '2200-01-03', '2200-01-03 06:00:00+00', '2200-01-04 06:00:00+00', NULL, 'draft', false, '[{"name": "big", "label": "Grande", "recipe": {"seed": "0", "size": 9, "level": "medium", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}}, {"name": "mini", "label": "Mini", "recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}}]', '2026-12-30 06:09:08.83984+00', 'main', '\xda82283d0a410d386244ee279db1fdb8669cc4e3da7184d160dca742c52f0977');
INSERT INTO gridpress.days VALUES (101, '2024-01-01', '2024-01-01 06:00:00+00', '2024-01-02 06:00:00+00', '2026-12-30 06:09:09.116619+00', 'approved', false, '[{"name": "big", "turn": "pointing", "label": "Grande", "recipe": {"seed": "0", "size": 9, "tidy": true, "level": "medium", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 28}, "candidates": 4, "effort_max": 10.88, "effort_min": 9.84, "rating_max": 2.6, "rating_min": 2, "effort_target": 10.36}, {"name": "mini", "label": "Mini", "recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 18}, "candidates": 4, "effort_max": 1.35, "effort_min": 1.32, "effort_target": 1.33}]', '2026-12-30 06:09:08.635926+00', 'main', '\x4464c04122456f75329428b260e8d6af6ea2078943aae872c18e3e0a5799a5fe');
INSERT INTO gridpress.days VALUES (64384, '2200-01-01', '2200-01-01 06:00:00+00', '2200-01-02 06:00:00+00', '2200-01-01 06:00:00+00', 'approved', true, '[{"name": "big", "label": "Grande", "recipe": {"seed": "0", "size": 9, "level": "medium", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}}, {"name": "mini", "label": "Mini", "recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "", "version": 0, "symmetry": ""}}]', '2026-12-30 06:09:08.831688+00', 'main', '\x737af95542304f53f4f697a9a646cc5f723ff588025c613b831f6d6a907f7650');
INSERT INTO gridpress.days VALUES (102, '2024-01-02', '2024-01-02 06:00:00+00', '2024-01-03 06:00:00+00', '2026-12-30 06:09:09.116619+00', 'approved', false, '[{"name": "big", "turn": "naked-pair", "label": "Grande", "recipe": {"seed": "0", "size": 9, "tidy": true, "level": "medium", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 28}, "candidates": 4, "effort_max": 10.88, "effort_min": 9.84, "rating_max": 3, "rating_min": 2, "effort_target": 10.36}, {"name": "mini", "label": "Mini", "recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 18}, "candidates": 4, "effort_max": 1.35, "effort_min": 1.32, "effort_target": 1.33}]', '2026-12-30 06:09:08.645905+00', 'main', '\x3d0a815d032ba0fb7fad90c2de273d8898cc88cea6ea9957e6b364a70c059023');
INSERT INTO gridpress.days VALUES (103, '2024-01-03', '2024-01-03 06:00:00+00', '2024-01-04 06:00:00+00', '2026-12-30 06:09:09.116619+00', 'approved', false, '[{"name": "big", "label": "Grande", "title": "With love", "recipe": {"seed": "0", "size": 9, "level": "medium", "ladder": "classic", "method": "dig", "pattern": ".xx...xx.x..x.x..xx...x...xx.......xx..x.x..x.x..x..x...x...x.....x.x.......x....", "version": 0, "symmetry": "none", "max_clues": 25, "min_clues": 25}, "candidates": 4, "effort_max": 14.12, "effort_min": 12.78, "effort_target": 13.45}, {"name": "mini", "label": "Mini", "recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 18}, "candidates": 4, "effort_max": 1.35, "effort_min": 1.32, "effort_target": 1.33}]', '2026-12-30 06:09:08.723515+00', 'main', '\x77259457a147881aa85d39b483beceb21fd855573ae7c51875b4677e4533eb01');
INSERT INTO gridpress.days VALUES (104, '2024-01-04', '2024-01-04 06:00:00+00', '2024-01-05 06:00:00+00', '2026-12-30 06:09:09.116619+00', 'approved', false, '[{"name": "big", "turn": "pointing", "label": "Grande", "recipe": {"seed": "0", "size": 9, "tidy": true, "level": "medium", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 28}, "candidates": 4, "effort_max": 10.88, "effort_min": 9.84, "rating_max": 2.6, "rating_min": 2, "effort_target": 10.36}, {"name": "mini", "label": "Mini", "recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 18}, "candidates": 4, "effort_max": 1.35, "effort_min": 1.32, "effort_target": 1.33}]', '2026-12-30 06:09:08.726262+00', 'main', '\xb04ef0e3f2ec8bacfff5310bee75c766abcde07eb25c0eb532eb6fcab9f7a24c');
INSERT INTO gridpress.days VALUES (105, '2024-01-05', '2024-01-05 06:00:00+00', '2024-01-06 06:00:00+00', '2026-12-30 06:09:09.116619+00', 'approved', false, '[{"name": "big", "turn": "claiming", "label": "Grande", "recipe": {"seed": "0", "size": 9, "tidy": true, "level": "medium", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 28}, "candidates": 4, "effort_max": 10.88, "effort_min": 9.84, "rating_max": 2.8, "rating_min": 2, "effort_target": 10.36}, {"name": "mini", "label": "Mini", "recipe": {"seed": "0", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 18}, "candidates": 4, "effort_max": 1.35, "effort_min": 1.32, "effort_target": 1.33}]', '2026-12-30 06:09:08.728449+00', 'main', '\x972800db13843a69a9351e22ab53624d5a98adb1d70db9b1aab18fa6c67bab61');
INSERT INTO gridpress.days VALUES (40, '2024-01-07', '2024-01-07 06:00:00+00', '2024-01-14 06:00:00+00', '2024-01-07 06:00:00+00', 'draft', false, '[{"name": "prize", "turn": "hidden-pair", "label": "Prize", "recipe": {"seed": "0", "size": 9, "tidy": true, "level": "hard", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 24}, "candidates": 4, "effort_max": 13.84, "effort_min": 12.52, "rating_max": 3.2, "rating_min": 2.6, "effort_target": 13.18}, {"name": "killer", "label": "Killer", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "variant": "killer", "version": 0, "symmetry": "rotate180"}, "candidates": 4, "effort_max": 23.48, "effort_min": 22.38, "effort_target": 22.93}, {"name": "tiny", "label": "Tiny", "recipe": {"seed": "0", "size": 4, "level": "gentle", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 6}, "candidates": 4, "effort_max": 0.63, "effort_min": 0.61, "effort_target": 0.62}]', '2026-12-30 06:09:09.78436+00', 'sunday', '\xaeef94be13e26e99b26b4d45f31e22308605c58fb700d6b7e001fb6b375937b3');
INSERT INTO gridpress.days VALUES (41, '2024-01-14', '2024-01-14 06:00:00+00', '2024-01-21 06:00:00+00', '2024-01-14 06:00:00+00', 'draft', false, '[{"name": "prize", "turn": "naked-triple", "label": "Prize", "recipe": {"seed": "0", "size": 9, "tidy": true, "level": "hard", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 24}, "candidates": 4, "effort_max": 13.84, "effort_min": 12.52, "rating_max": 3.6, "rating_min": 3, "effort_target": 13.18}, {"name": "killer", "label": "Killer", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "variant": "killer", "version": 0, "symmetry": "rotate180"}, "candidates": 4, "effort_max": 23.48, "effort_min": 22.38, "effort_target": 22.93}, {"name": "tiny", "label": "Tiny", "recipe": {"seed": "0", "size": 4, "level": "gentle", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 6}, "candidates": 4, "effort_max": 0.63, "effort_min": 0.61, "effort_target": 0.62}]', '2026-12-30 06:09:09.832727+00', 'sunday', '\x4ed6d7f176280d70b04dc3a1f2d35a752921d307eef06f5cbeaa2ea3c9e0f52a');
INSERT INTO gridpress.days VALUES (42, '2024-01-21', '2024-01-21 06:00:00+00', '2024-01-28 06:00:00+00', '2024-01-21 06:00:00+00', 'draft', false, '[{"name": "trophy", "turn": "naked-triple", "label": "Trophy", "recipe": {"seed": "0", "size": 9, "tidy": true, "level": "hard", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 24}, "candidates": 4, "effort_max": 13.84, "effort_min": 12.52, "rating_max": 3.6, "rating_min": 2.8, "effort_target": 13.18}, {"name": "killer", "label": "Killer", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "variant": "killer", "version": 0, "symmetry": "rotate180"}, "candidates": 4, "effort_max": 23.48, "effort_min": 22.38, "effort_target": 22.93}, {"name": "tiny", "label": "Tiny", "recipe": {"seed": "0", "size": 4, "level": "gentle", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 6}, "candidates": 4, "effort_max": 0.63, "effort_min": 0.61, "effort_target": 0.62}]', '2026-12-30 06:09:10.269423+00', 'sunday', '\xe173b6a011021e43e69202b1ac597a7e036f539e681d5c0c707a5b060205a121');
INSERT INTO gridpress.days VALUES (1, '2024-01-01', '2024-01-01 06:00:00+00', '2024-01-02 06:00:00+00', '2024-01-01 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.349093+00', 'timed', '\xa20a364ad13ffaecd55572fd1dd0ac9d0809eb769a3580d950b248e5f05dca89');
INSERT INTO gridpress.days VALUES (2, '2024-01-02', '2024-01-02 06:00:00+00', '2024-01-03 06:00:00+00', '2024-01-02 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.354431+00', 'timed', '\x6e139f8d7a828ae3df661df9fd52c2c7645ba87be1b27795fc3cc6dc71e141d8');
INSERT INTO gridpress.days VALUES (3, '2024-01-03', '2024-01-03 06:00:00+00', '2024-01-04 06:00:00+00', '2024-01-03 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.357016+00', 'timed', '\x0e7ad562b3281d9b050f40a1b96d636886cec03a8d6951b51193b8b67d09c042');
INSERT INTO gridpress.days VALUES (4, '2024-01-04', '2024-01-04 06:00:00+00', '2024-01-06 06:00:00+00', '2024-01-04 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.360504+00', 'timed', '\x8e134d579befeba2c2934aab213245179c4a085d2fe761bdd733fdfd32496d03');
INSERT INTO gridpress.days VALUES (5, '2024-01-06', '2024-01-06 06:00:00+00', '2024-01-07 06:00:00+00', '2024-01-06 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.363658+00', 'timed', '\x3118bf65a534c81c090b1ff56d32309bf274f404ff1c602dc55107d9fa100bcd');
INSERT INTO gridpress.days VALUES (6, '2024-01-07', '2024-01-07 06:00:00+00', '2024-01-08 06:00:00+00', '2024-01-07 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.365912+00', 'timed', '\xaeef94be13e26e99b26b4d45f31e22308605c58fb700d6b7e001fb6b375937b3');
INSERT INTO gridpress.days VALUES (7, '2024-01-08', '2024-01-08 06:00:00+00', '2024-01-09 06:00:00+00', '2024-01-08 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.36785+00', 'timed', '\x366423100a4bda0844a888478e76e6cdf6ef668d465ad01263f89e1ef497ff3e');
INSERT INTO gridpress.days VALUES (8, '2024-01-09', '2024-01-09 06:00:00+00', '2024-01-10 06:00:00+00', '2024-01-09 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.368964+00', 'timed', '\x4963bc3ea666a05d04fb6a82c064847f4f3fd9229a93f74032da91b072a254e6');
INSERT INTO gridpress.days VALUES (9, '2024-01-10', '2024-01-10 06:00:00+00', '2024-01-11 06:00:00+00', '2024-01-10 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.370039+00', 'timed', '\xfdbb178b4093655bfe1a4beae701d61f9abcbf09fedbfe976e90be9594c5dda3');
INSERT INTO gridpress.days VALUES (10, '2024-01-11', '2024-01-11 06:00:00+00', '2024-01-12 06:00:00+00', '2024-01-11 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.371133+00', 'timed', '\xd31a76d847b7eb26fee5ce175614d840aaf9b1ed4b1484d1f0df09fe3de2b44d');
INSERT INTO gridpress.days VALUES (11, '2024-01-12', '2024-01-12 06:00:00+00', '2024-01-13 06:00:00+00', '2024-01-12 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.372268+00', 'timed', '\xc8e096f81a4455142b6faabebd18e65c3e6fccbecd85f151e27163993f1dc9f5');
INSERT INTO gridpress.days VALUES (12, '2024-01-13', '2024-01-13 06:00:00+00', '2024-01-14 06:00:00+00', '2024-01-13 06:00:00+00', 'draft', false, '[{"name": "quick", "label": "Quick", "recipe": {"seed": "0", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 0, "symmetry": "rotate180", "min_clues": 34}}]', '2026-12-30 06:09:10.373282+00', 'timed', '\x0d1c17f1792589c3ee6909e659545a70ccbd5d9d37b6fa30364d6bee01dc5da4');

INSERT INTO gridpress.editors VALUES ('editor', '\x43b2b7743d29def7647938baf3281673e8c485171fae306833f60d86a9a49ddd', '2026-12-30 06:09:10.527074+00');

INSERT INTO gridpress.exports VALUES ('main', 101, 'big', '/srv/sudoku/export', 'json', 1, 'e1aa9ef502bef9d9', '2024-01-01', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 101, 'mini', '/srv/sudoku/export', 'json', 2, '2611ba5eb8f92371', '2024-01-01', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 102, 'big', '/srv/sudoku/export', 'json', 2, '8155988819b4e20f', '2024-01-02', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 102, 'mini', '/srv/sudoku/export', 'json', 1, '20e99fbdb1a05395', '2024-01-02', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 103, 'big', '/srv/sudoku/export', 'json', 1, '605fb604891ab8a8', '2024-01-03', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 103, 'mini', '/srv/sudoku/export', 'json', 1, 'f9c2f0e2a7c76b42', '2024-01-03', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 104, 'big', '/srv/sudoku/export', 'json', 2, 'd8c54c2c6c5927f0', '2024-01-04', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 104, 'mini', '/srv/sudoku/export', 'json', 1, '8a98e4af99d3049a', '2024-01-04', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 105, 'big', '/srv/sudoku/export', 'json', 2, '685391fa89500222', '2024-01-05', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 105, 'mini', '/srv/sudoku/export', 'json', 2, '51d214fb88c0c7b9', '2024-01-05', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 106, 'big', '/srv/sudoku/export', 'json', 1, '519ee3fff9586671', '2024-01-06', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 106, 'mini', '/srv/sudoku/export', 'json', 1, '3fcddd219d04c2aa', '2024-01-06', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 64384, 'big', '/srv/sudoku/export', 'json', 2, '11015a455c59c1f4', '2200-01-01', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 64384, 'mini', '/srv/sudoku/export', 'json', 2, '441c6b9ce392dc32', '2200-01-01', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 64385, 'big', '/srv/sudoku/export', 'json', 2, '0fb699a22de2a4ab', '2200-01-02', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 64385, 'mini', '/srv/sudoku/export', 'json', 2, '45c2166f835bb6f9', '2200-01-02', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 64386, 'big', '/srv/sudoku/export', 'json', 1, '1ca15b447cd8acca', '2200-01-03', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('main', 64386, 'mini', '/srv/sudoku/export', 'json', 1, '4c5585a8a0c53868', '2200-01-03', false, 'editor', '2026-12-30 06:09:09.31959+00');
INSERT INTO gridpress.exports VALUES ('sunday', 40, 'killer', '/srv/sudoku/export-sunday', 'json', 1, '50c60758f8940f74', '2024-01-07', false, 'editor', '2026-12-30 06:09:10.311447+00');
INSERT INTO gridpress.exports VALUES ('sunday', 40, 'prize', '/srv/sudoku/export-sunday', 'json', 1, '00055596f960b8cb', '2024-01-07', false, 'editor', '2026-12-30 06:09:10.311447+00');
INSERT INTO gridpress.exports VALUES ('sunday', 40, 'tiny', '/srv/sudoku/export-sunday', 'json', 1, '67ee1cbc3267df33', '2024-01-07', false, 'editor', '2026-12-30 06:09:10.311447+00');
INSERT INTO gridpress.exports VALUES ('sunday', 41, 'killer', '/srv/sudoku/export-sunday', 'json', 1, '7175ca6d6c493e6b', '2024-01-14', false, 'editor', '2026-12-30 06:09:10.311447+00');
INSERT INTO gridpress.exports VALUES ('sunday', 41, 'prize', '/srv/sudoku/export-sunday', 'json', 1, '244433467eff94e4', '2024-01-14', false, 'editor', '2026-12-30 06:09:10.311447+00');
INSERT INTO gridpress.exports VALUES ('sunday', 41, 'tiny', '/srv/sudoku/export-sunday', 'json', 1, '948d29d83e667745', '2024-01-14', false, 'editor', '2026-12-30 06:09:10.311447+00');
INSERT INTO gridpress.exports VALUES ('sunday', 42, 'killer', '/srv/sudoku/export-sunday', 'json', 1, '166578708f5e321f', '2024-01-21', false, 'editor', '2026-12-30 06:09:10.311447+00');
INSERT INTO gridpress.exports VALUES ('sunday', 42, 'tiny', '/srv/sudoku/export-sunday', 'json', 1, 'ddfaeefd5eecb22a', '2024-01-21', false, 'editor', '2026-12-30 06:09:10.311447+00');
INSERT INTO gridpress.exports VALUES ('sunday', 42, 'trophy', '/srv/sudoku/export-sunday', 'json', 1, 'db7d6c79f0e8fece', '2024-01-21', false, 'editor', '2026-12-30 06:09:10.311447+00');

INSERT INTO gridpress.goose_db_version VALUES (1, 0, true, '2026-12-30 06:09:08.344929');
INSERT INTO gridpress.goose_db_version VALUES (2, 1, true, '2026-12-30 06:09:08.355779');
INSERT INTO gridpress.goose_db_version VALUES (3, 2, true, '2026-12-30 06:09:08.355779');
INSERT INTO gridpress.goose_db_version VALUES (4, 3, true, '2026-12-30 06:09:08.355779');
INSERT INTO gridpress.goose_db_version VALUES (5, 4, true, '2026-12-30 06:09:08.355779');
INSERT INTO gridpress.goose_db_version VALUES (6, 5, true, '2026-12-30 06:09:08.355779');
INSERT INTO gridpress.goose_db_version VALUES (7, 6, true, '2026-12-30 06:09:08.355779');
INSERT INTO gridpress.goose_db_version VALUES (8, 7, true, '2026-12-30 06:09:08.355779');
INSERT INTO gridpress.goose_db_version VALUES (9, 8, true, '2026-12-30 06:09:08.355779');

INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (1, 64384, '2026-12-30 06:09:08.891318+00', 'editor', 'reroll', '', 'big', 2, '{"size": 9, "slot": "big", "label": "Grande", "level": "medium", "rules": null, "title": "", "author": "", "digest": "\\x6811c5ef58c9cf485e1b90ca0b757aad5b7eda17ae8215b998cc44cd84b845cf", "effort": 15.42, "givens": "..4.5...8.3.......6..89.1...5...481..89.6.25..175...9...3.17..2.......7.7...4.9..", "ladder": "classic", "making": null, "rating": 2.6, "recipe": null, "series": "main", "variant": "standard", "position": 1, "revision": 1, "solution": "924153768831476529675892143256934817389761254417528396593617482142389675768245931", "day_number": 64384, "techniques": {"pointing": 3, "naked-single": 20, "hidden-single": 14, "last-free-cell": 18}, "fingerprint": 2479014422161166087, "effort_model": 2, "waives_level": false, "waives_repeat": false}', 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (2, 64384, '2026-12-30 06:09:08.891552+00', 'editor', 'reroll', '', 'mini', 2, '{"size": 6, "slot": "mini", "label": "Mini", "level": "gentle", "rules": null, "title": "", "author": "", "digest": "\\x84324c8b3a9830c1374f88c0898d6430d8a356481763826830f6ca7e1ec5209e", "effort": 1.4, "givens": "6431.5...6.3..52....15..1.4...3.6451", "ladder": "classic", "making": null, "rating": null, "recipe": null, "series": "main", "variant": "standard", "position": 2, "revision": 1, "solution": "643125512643435216261534154362326451", "day_number": 64384, "techniques": {"naked-single": 5, "last-free-cell": 13}, "fingerprint": 2370500555836367255, "effort_model": 2, "waives_level": false, "waives_repeat": false}', 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (3, 64385, '2026-12-30 06:09:08.891568+00', 'editor', 'reroll', '', 'big', 2, '{"size": 9, "slot": "big", "label": "Grande", "level": "medium", "rules": null, "title": "", "author": "", "digest": "\\x3aba1b9bf25534508925fc7965dd998da10790c768a4fcbc14c3216ab250fc03", "effort": 13.27, "givens": ".7.....323...74......1..9....65..8..583...647..7..82....2..1......69...414.....6.", "ladder": "classic", "making": null, "rating": 3, "recipe": null, "series": "main", "variant": "standard", "position": 1, "revision": 1, "solution": "871956432329874516654123978216547893583219647497368251962431785738695124145782369", "day_number": 64385, "techniques": {"claiming": 1, "pointing": 3, "naked-pair": 1, "naked-single": 18, "hidden-single": 14, "last-free-cell": 21}, "fingerprint": 1215503563960338272, "effort_model": 2, "waives_level": false, "waives_repeat": false}', 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (4, 64385, '2026-12-30 06:09:08.891578+00', 'editor', 'reroll', '', 'mini', 2, '{"size": 6, "slot": "mini", "label": "Mini", "level": "gentle", "rules": null, "title": "", "author": "", "digest": "\\x395f6b85828618c7539f0fff2fc2797f4f9d7b60243bddc3f22fce015117d243", "effort": 1.29, "givens": "...25.2..3146.35....26.3354..2.26...", "ladder": "classic", "making": null, "rating": null, "recipe": null, "series": "main", "variant": "standard", "position": 2, "revision": 1, "solution": "431256265314643521512643354162126435", "day_number": 64385, "techniques": {"naked-single": 5, "last-free-cell": 13}, "fingerprint": 1900744536688787906, "effort_model": 2, "waives_level": false, "waives_repeat": false}', 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (5, 102, '2026-12-30 06:09:08.949985+00', 'editor', 'replace', '', 'big', 2, '{"size": 9, "slot": "big", "label": "Grande", "level": "medium", "rules": null, "title": "", "author": "", "digest": "\\x110f623be612ca2aad97500819f9d8156526cbf8e2207c0ba27fc4ef3064e57a", "effort": 10.83, "givens": "8.6....3..943.6.......1548....5...4...3...5...2...1....1287.......6.281..8....3.2", "ladder": "classic", "making": {"pool": 14, "grids": 1, "took_ns": 161223, "put_back": 127, "removals": 220}, "rating": 2.8, "recipe": {"seed": "6455193108664499757", "size": 9, "tidy": true, "level": "medium", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 28}, "series": "main", "variant": "standard", "position": 1, "revision": 1, "solution": "856724139194386725237915486961537248473268591528491673612873954349652817785149362", "day_number": 102, "techniques": {"claiming": 1, "pointing": 3, "naked-pair": 1, "naked-single": 20, "hidden-single": 14, "last-free-cell": 19}, "fingerprint": 2800771303275990298, "effort_model": 2, "waives_level": false, "waives_repeat": false}', 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (6, 104, '2026-12-30 06:09:09.00806+00', 'editor', 'replace', '', 'big', 2, '{"size": 9, "slot": "big", "label": "Grande", "level": "medium", "rules": null, "title": "", "author": "", "digest": "\\x177de3ba9de9e7add6da1ff38c55cb62e5fe42b83c76bb6ea9d8cd4a8e398c6f", "effort": 10.65, "givens": "....9.....21.437....9...145...9...1...37.62...5...1...245...9....751.63.....2....", "ladder": "classic", "making": {"pool": 17, "grids": 1, "took_ns": 117661, "put_back": 27, "removals": 60}, "rating": 2.6, "recipe": {"seed": "4847080775205175804", "size": 9, "tidy": true, "level": "medium", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 28}, "series": "main", "variant": "standard", "position": 1, "revision": 1, "solution": "784195326521643798369278145678952413413786259952431867245367981897514632136829574", "day_number": 104, "techniques": {"pointing": 3, "naked-single": 18, "hidden-single": 14, "last-free-cell": 21}, "fingerprint": 3319900541400324068, "effort_model": 2, "waives_level": false, "waives_repeat": false}', 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (7, 101, '2026-12-30 06:09:09.062212+00', 'editor', 'swap', '', 'mini', 2, '{"size": 6, "slot": "mini", "label": "Mini", "level": "gentle", "rules": null, "title": "", "author": "", "digest": "\\xd6186e60697c6b08cab31f65bc3965d51fb407ee81237d863e51e4f11d210acc", "effort": 1.35, "givens": "53..6.62..51..5.4..4.5..41..35.5..24", "ladder": "classic", "making": {"pool": 5, "grids": 1, "took_ns": 42680, "put_back": 1, "removals": 10}, "rating": null, "recipe": {"seed": "7064623817548907999", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}, "series": "main", "variant": "standard", "position": 2, "revision": 1, "solution": "531462624351165243243516412635356124", "day_number": 101, "techniques": {"naked-single": 6, "last-free-cell": 12}, "fingerprint": 606464411711766560, "effort_model": 2, "waives_level": false, "waives_repeat": false}', 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (8, 105, '2026-12-30 06:09:09.062328+00', 'editor', 'swap', '', 'mini', 2, '{"size": 6, "slot": "mini", "label": "Mini", "level": "gentle", "rules": null, "title": "", "author": "", "digest": "\\x9c6f255fbefa708fa27743949da1a4a17c472dbd0ec37925158a923babec33b4", "effort": 1.34, "givens": "....1232...545..2621..431...5456....", "ladder": "classic", "making": {"pool": 4, "grids": 1, "took_ns": 64490, "put_back": 0, "removals": 9}, "rating": null, "recipe": {"seed": "2069593753414171223", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}, "series": "main", "variant": "standard", "position": 2, "revision": 1, "solution": "645312321465453126216543132654564231", "day_number": 105, "techniques": {"naked-single": 5, "last-free-cell": 13}, "fingerprint": 1879585333745212993, "effort_model": 2, "waives_level": false, "waives_repeat": false}', 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (9, 101, '2026-12-30 06:09:09.118506+00', 'editor', 'approve', '', NULL, NULL, NULL, 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (10, 102, '2026-12-30 06:09:09.118596+00', 'editor', 'approve', '', NULL, NULL, NULL, 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (11, 103, '2026-12-30 06:09:09.118604+00', 'editor', 'approve', '', NULL, NULL, NULL, 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (12, 104, '2026-12-30 06:09:09.11861+00', 'editor', 'approve', '', NULL, NULL, NULL, 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (13, 105, '2026-12-30 06:09:09.118617+00', 'editor', 'approve', '', NULL, NULL, NULL, 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (14, 105, '2026-12-30 06:09:09.16301+00', 'editor', 'reroll', 'a misprint', 'big', 2, '{"size": 9, "slot": "big", "label": "Grande", "level": "medium", "rules": null, "title": "", "author": "", "digest": "\\x4b914c79b3d88d581cc57e2b17a29c4f579678dc48f46efff18c12a799111bed", "effort": 9.9, "givens": "..1.....2...2....18.2.7..9338..62....79...25....95..7861..9.4.79....7...5.....6..", "ladder": "classic", "making": {"pool": 51, "grids": 1, "took_ns": 166002, "put_back": 36, "removals": 80}, "rating": 2, "recipe": {"seed": "10203876285568898187", "size": 9, "tidy": true, "level": "medium", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 28}, "series": "main", "variant": "standard", "position": 1, "revision": 1, "solution": "791536842453289761862174593385762914179843256246951378618395427934627185527418639", "day_number": 105, "techniques": {"claiming": 1, "pointing": 1, "naked-single": 20, "hidden-single": 11, "last-free-cell": 20}, "fingerprint": 2334067331638341863, "effort_model": 2, "waives_level": false, "waives_repeat": false}', 'main', 2334067331638341863);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (15, 64384, '2026-12-30 06:09:09.199448+00', 'editor', 'note', 'For the anniversary', NULL, NULL, NULL, 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (16, 64384, '2026-12-30 06:09:09.234802+00', 'editor', 'approve', '', NULL, NULL, NULL, 'main', NULL);
INSERT INTO gridpress.history OVERRIDING SYSTEM VALUE VALUES (17, 64384, '2026-12-30 06:09:09.268696+00', 'editor', 'lock', '', NULL, NULL, NULL, 'main', NULL);

INSERT INTO gridpress.members OVERRIDING SYSTEM VALUE VALUES (1, 'a0348328-e5a8-452a-8da2-695c13c0d78c', 1, 'Zoë');

INSERT INTO gridpress.players OVERRIDING SYSTEM VALUE VALUES (1, '\xf3c9ed57f23dd26fe0585e6b90a31db857f08fbe38ffe750f074881fb7b483ee', '2026-12-30');

INSERT INTO gridpress.puzzles VALUES (101, 'big', 1, 'Grande', '', '', 1, 9, '.8.4.9....5.3.6....9....76.14...7.2...5.3.6...3.6...79.14....9....1.2.5....7.4.8.', '687429135251376948493815762146957823975238614832641579714583296368192457529764381', 4550734367782485262, 'classic', 'medium', '{"pointing": 1, "naked-single": 20, "hidden-single": 12, "last-free-cell": 20}', 10.12, 2, '{"seed": "13152909441797684219", "size": 9, "tidy": true, "level": "medium", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 28}', '{"pool": 20, "grids": 1, "took_ns": 164178, "put_back": 114, "removals": 200}', false, false, 'main', 'standard', NULL, 2.6, '\x2b7e552b7169771d6412751844c241d81f4c60e85fbde3fdaeace61635fa3403');
INSERT INTO gridpress.puzzles VALUES (102, 'mini', 2, 'Mini', '', '', 1, 6, '...2.123.65..645....246..26.454.3...', '645231231654364512512463126345453126', 152295555503124531, 'classic', 'gentle', '{"naked-single": 5, "last-free-cell": 13}', 1.33, 2, '{"seed": "8558094732863384338", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}', '{"pool": 4, "grids": 1, "took_ns": 19737, "put_back": 0, "removals": 9}', false, false, 'main', 'standard', NULL, NULL, '\xb93d1d261f45d210bcd8ac6fd03419e0c74bf20a40aabded46b6fe4be0dc160b');
INSERT INTO gridpress.puzzles VALUES (103, 'big', 1, 'Grande', 'With love', '', 1, 9, '.12...75.9..5.4..68...6...33.......54..6.9..8.5..2..6...4...3.....1.2.......9....', '612938754973514826845267913396481275427659138158723469264875391539142687781396542', 247367223658063715, 'classic', 'medium', '{"claiming": 1, "pointing": 1, "naked-single": 18, "hidden-single": 18, "last-free-cell": 20}', 13.01, 2, '{"seed": "17262167264970099729", "size": 9, "level": "medium", "ladder": "classic", "method": "dig", "pattern": ".xx...xx.x..x.x..xx...x...xx.......xx..x.x..x.x..x..x...x...x.....x.x.......x....", "version": 1, "symmetry": "none", "max_clues": 25, "min_clues": 25}', '{"pool": 19, "grids": 1, "took_ns": 825088, "put_back": 0, "removals": 271}', false, false, 'main', 'standard', NULL, 2.5, '\xf7efffeaa6bd5f4d8bda62f6298b8cbf442953ff16741e9a7d8fa5e9b15e9aa2');
INSERT INTO gridpress.puzzles VALUES (103, 'mini', 2, 'Mini', '', '', 1, 6, '2.4.353...62..5.2..3.5..41...352.6.1', '264135351462145326632514416253523641', 4412482188605548365, 'classic', 'gentle', '{"naked-single": 5, "last-free-cell": 13}', 1.33, 2, '{"seed": "18288280641869595891", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}', '{"pool": 4, "grids": 1, "took_ns": 21100, "put_back": 0, "removals": 9}', false, false, 'main', 'standard', NULL, NULL, '\xda625e0c1eb750ef48e7a77cb5be7b008a0ad6ea36d042656a18a9098b9dc668');
INSERT INTO gridpress.puzzles VALUES (104, 'mini', 2, 'Mini', '', '', 1, 6, '6.....2.354..426.33.541..312.4.....5', '654321213546142653365412531264426135', 2997287486150059174, 'classic', 'gentle', '{"naked-single": 5, "last-free-cell": 13}', 1.34, 2, '{"seed": "2421197144361323304", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}', '{"pool": 4, "grids": 1, "took_ns": 15649, "put_back": 1, "removals": 10}', false, false, 'main', 'standard', NULL, NULL, '\x5cdc9c963f372a6f2feb9fb3ac46558277f71311966df34a29360541d06433db');
INSERT INTO gridpress.puzzles VALUES (106, 'big', 1, 'Grande', '', '', 1, 9, '..4....5.5..43.1..2...98........9...49.....27...6........32...9..3.14..8.7....3..', '784261953569437182231598476627849531498153627315672894846325719953714268172986345', 3942187895125470434, 'classic', 'hard', '{"pointing": 2, "hidden-pair": 2, "naked-single": 26, "hidden-single": 13, "last-free-cell": 18}', 13.59, 2, '{"seed": "5505166862897299556", "size": 9, "tidy": true, "level": "hard", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 24}', '{"pool": 11, "grids": 1, "took_ns": 537148, "put_back": 379, "removals": 563}', false, false, 'main', 'standard', NULL, 3.4, '\xa60a08cc98a18d455f0415104bdf675dbd5f82c0fd59824acd4a9446c27e3efb');
INSERT INTO gridpress.puzzles VALUES (106, 'mini', 2, 'Mini', '', '', 1, 6, '.....2...45341236..53241345...1.....', '534612261453412365653241345126126534', 366974505943426828, 'classic', 'gentle', '{"naked-single": 6, "last-free-cell": 12}', 1.33, 2, '{"seed": "10061758912218209352", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}', '{"pool": 4, "grids": 1, "took_ns": 28724, "put_back": 0, "removals": 9}', false, false, 'main', 'standard', NULL, NULL, '\x6d6df5029973c136627f7cdca9180a8aca0c3e3018817db22663c7e80607ee66');
INSERT INTO gridpress.puzzles VALUES (64386, 'big', 1, 'Grande', '', '', 1, 9, '.74.62..9...8..2......9..4....9..724.9.....5.238..7....6..1......3..9...7..43.69.', '574362189319854276682791345156983724497126853238547961965218437843679512721435698', 1219607787019884767, 'classic', 'medium', '{"naked-pair": 1, "naked-single": 20, "hidden-single": 13, "last-free-cell": 20}', 10.75, 2, NULL, NULL, false, false, 'main', 'standard', NULL, 2, '\x5690e9327389aa9bf680053dfe204379ada3b8c1ed085245567ab673e3a560d2');
INSERT INTO gridpress.puzzles VALUES (64386, 'mini', 2, 'Mini', '', '', 1, 6, '..2..131.26.435......354.43.122..6..', '562431314265435126126354643512251643', 1462825352292145905, 'classic', 'gentle', '{"naked-single": 6, "last-free-cell": 12}', 1.34, 2, NULL, NULL, false, false, 'main', 'standard', NULL, NULL, '\x2420b6159581601d04daf8da578f1d46a23cdf329f0dbfb297bb99c84a6ff1b3');
INSERT INTO gridpress.puzzles VALUES (64384, 'big', 1, 'Grande', '', '', 2, 9, '.6.2...4...7.8..9.3.....1.64..1.3658....5....9357.8..26.3.....4.5..2.3...8...6.7.', '569231847127684593348975126472193658816452739935768412693517284754829361281346975', 2030041331191377645, 'classic', 'medium', '{"pointing": 1, "naked-single": 21, "hidden-single": 8, "last-free-cell": 21}', 7.1, 2, '{"seed": "15991272231751409886", "size": 9, "level": "medium", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 28}', '{"grids": 1, "took_ns": 142748, "put_back": 16, "removals": 41}', false, false, 'main', 'standard', NULL, 2.6, '\xe087580269ccd03fcd4c1a307d3085b3a9ebabf4fe69d3174b1ed38e63a19f25');
INSERT INTO gridpress.puzzles VALUES (64384, 'mini', 2, 'Mini', '', '', 2, 6, '1.456.265..4..3......6..3..125.214.6', '134562265314653241412653346125521436', 4082223898046091535, 'classic', 'gentle', '{"naked-single": 5, "last-free-cell": 13}', 1.43, 2, '{"seed": "4088266631066382012", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}', '{"grids": 1, "took_ns": 101802, "put_back": 0, "removals": 9}', false, false, 'main', 'standard', NULL, NULL, '\x2cdd5d72e49ad554067a239c5df679144bd89baa7c74ac79562914d701d55c4a');
INSERT INTO gridpress.puzzles VALUES (64385, 'big', 1, 'Grande', '', '', 2, 9, '.3....8.....531.64...7...2.2...7.3.694.3.2.856.3.4...2.2...3...31.258.....8....3.', '435926817872531964196784523251879346947362185683145792729613458314258679568497231', 4416367386294940605, 'classic', 'medium', '{"pointing": 4, "naked-single": 17, "hidden-single": 12, "last-free-cell": 20}', 12.07, 2, '{"seed": "5017385635177184558", "size": 9, "level": "medium", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 28}', '{"grids": 1, "took_ns": 179296, "put_back": 16, "removals": 41}', false, false, 'main', 'standard', NULL, 2, '\x26da20d9fdd86b7b7aea57c97235358ccb7bae86d7912767fcc6eada95742147');
INSERT INTO gridpress.puzzles VALUES (64385, 'mini', 2, 'Mini', '', '', 2, 6, '.6...41543..5.1.4..4.5.3..56316...2.', '362154154362531246246513425631613425', 344097077623263591, 'classic', 'gentle', '{"naked-single": 5, "last-free-cell": 13}', 1.33, 2, '{"seed": "3821387911033718150", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}', '{"grids": 1, "took_ns": 52238, "put_back": 0, "removals": 9}', false, false, 'main', 'standard', NULL, NULL, '\x381c09e77dce49ac09fdd241ce725069c7201ca240cf94fea989b56cd2b58c7c');
INSERT INTO gridpress.puzzles VALUES (102, 'big', 1, 'Grande', '<A> & "B"', 'Zoë, a setter', 2, 9, '..854.6...6.821.........1...4.1..85.5.......4.81..9.7...7.........935.6...4.825..', '128547693963821745475396128749163852536278914281459376357614289812935467694782531', 2453192803958405957, 'classic', 'expert', '{"xy-wing": 2, "pointing": 2, "naked-single": 20, "hidden-single": 12, "last-free-cell": 21}', 10.64, 2, NULL, NULL, false, true, 'main', 'standard', NULL, 4.2, '\x799b42e5e01e90cf72206a32d5dd023b41c720bf4254e22960022cf7904e76fb');
INSERT INTO gridpress.puzzles VALUES (104, 'big', 1, 'Grande', '', '', 2, 9, '..854.6...6.821.........1...4.1..85.5.......4.81..9.7...7.........935.6...4.825..', '128547693963821745475396128749163852536278914281459376357614289812935467694782531', 2453192803958405957, 'classic', 'expert', '{"xy-wing": 2, "pointing": 2, "naked-single": 20, "hidden-single": 12, "last-free-cell": 21}', 10.64, 2, NULL, NULL, true, true, 'main', 'standard', NULL, 4.2, '\xa26c6daf458203eccca20e9838fb764cd8f7675a80ef6a3eccf14a2f0eaf8ab6');
INSERT INTO gridpress.puzzles VALUES (101, 'mini', 2, 'Mini', '', '', 2, 6, '....1232...545..2621..431...5456....', '645312321465453126216543132654564231', 1879585333745212993, 'classic', 'gentle', '{"naked-single": 5, "last-free-cell": 13}', 1.34, 2, '{"seed": "2069593753414171223", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}', '{"pool": 4, "grids": 1, "took_ns": 64490, "put_back": 0, "removals": 9}', false, false, 'main', 'standard', NULL, NULL, '\x38388bbbb55d302554e68910b709b051e658fe98074cdc30469abecf6b4b66e6');
INSERT INTO gridpress.puzzles VALUES (105, 'mini', 2, 'Mini', '', '', 2, 6, '53..6.62..51..5.4..4.5..41..35.5..24', '531462624351165243243516412635356124', 606464411711766560, 'classic', 'gentle', '{"naked-single": 6, "last-free-cell": 12}', 1.35, 2, '{"seed": "7064623817548907999", "size": 6, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 18}', '{"pool": 5, "grids": 1, "took_ns": 42680, "put_back": 1, "removals": 10}', false, false, 'main', 'standard', NULL, NULL, '\xa1856437d1072f74856cde86aa442ef854716b9a02f41729c6f2be827a64cfcb');
INSERT INTO gridpress.puzzles VALUES (105, 'big', 1, 'Grande', '', '', 2, 9, '..9...3.....62....7...39.2.5....19.492.....534.63....7.3.14...5....63.....7...4..', '259718346318624579764539128573281964921476853486395217832147695145963782697852431', 474352675899472907, 'classic', 'medium', '{"claiming": 3, "pointing": 1, "naked-single": 19, "hidden-single": 14, "last-free-cell": 20}', 10.15, 2, '{"seed": "4046933605062877195", "size": 9, "tidy": true, "level": "medium", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 28}', '{"pool": 13, "grids": 1, "took_ns": 199244, "put_back": 151, "removals": 268}', false, false, 'main', 'standard', NULL, 2, '\x4735127a9579d585a6ef56482892518a6ca37c59aa9629ee6e5443b255912ee0');
INSERT INTO gridpress.puzzles VALUES (40, 'prize', 1, 'Prize', '', '', 1, 9, '.....3.......1..7..7.4.528.1..9..4...96...73...7..8..1.583.6.4..6..9.......7.....', '642873915835219674971465283183957462596142738427638591758326149364591827219784356', 3274659268278546618, 'classic', 'hard', '{"pointing": 1, "hidden-pair": 1, "naked-single": 18, "hidden-single": 17, "last-free-cell": 20}', 13.16, 2, '{"seed": "9373272433284028423", "size": 9, "tidy": true, "level": "hard", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 24}', '{"pool": 61, "grids": 2, "took_ns": 2014660, "put_back": 1793, "removals": 2586}', false, false, 'sunday', 'standard', NULL, 2.6, '\x258cae936318d4d665e7f38c42ae60fa34efa732324e8ef3dc7c5e633a84b8af');
INSERT INTO gridpress.puzzles VALUES (40, 'killer', 2, 'Killer', '', '', 1, 9, '.................................................................................', '261749358938215674574386129859621437613874295427593816385167942192458763746932581', 3645969952039078383, 'classic', 'easy', '{"rule-of-45": 3, "naked-single": 51, "hidden-single": 10, "last-free-cell": 20, "cage-combination": 85}', 22.4, 2, '{"seed": "10818002032325620035", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "variant": "killer", "version": 1, "symmetry": "rotate180"}', '{"pool": 5, "grids": 2, "took_ns": 15597058, "put_back": 37, "removals": 48}', false, false, 'sunday', 'killer', '{"cages": [{"sum": 8, "cells": ["r1c1", "r1c2"]}, {"sum": 9, "cells": ["r1c3", "r2c3"]}, {"sum": 10, "cells": ["r1c4", "r2c4", "r2c5"]}, {"sum": 24, "cells": ["r1c5", "r1c6", "r2c6", "r2c7"]}, {"sum": 8, "cells": ["r1c7", "r1c8"]}, {"sum": 12, "cells": ["r1c9", "r2c9"]}, {"sum": 24, "cells": ["r2c1", "r2c2", "r3c1", "r3c2"]}, {"sum": 10, "cells": ["r2c8", "r3c7", "r3c8"]}, {"sum": 13, "cells": ["r3c3", "r4c3"]}, {"sum": 11, "cells": ["r3c4", "r3c5"]}, {"sum": 11, "cells": ["r3c6", "r4c6", "r5c6"]}, {"sum": 16, "cells": ["r3c9", "r4c9"]}, {"sum": 19, "cells": ["r4c1", "r4c2", "r5c1"]}, {"sum": 8, "cells": ["r4c4", "r4c5"]}, {"sum": 6, "cells": ["r4c7", "r5c7"]}, {"sum": 12, "cells": ["r4c8", "r5c8"]}, {"sum": 3, "cells": ["r5c2", "r6c2"]}, {"sum": 10, "cells": ["r5c3", "r6c3"]}, {"sum": 14, "cells": ["r5c4", "r6c4", "r7c4"]}, {"sum": 7, "cells": ["r5c5"]}, {"sum": 12, "cells": ["r5c9", "r6c8", "r6c9"]}, {"sum": 7, "cells": ["r6c1", "r7c1"]}, {"sum": 12, "cells": ["r6c5", "r6c6"]}, {"sum": 17, "cells": ["r6c7", "r7c7"]}, {"sum": 22, "cells": ["r7c2", "r7c3", "r8c2"]}, {"sum": 13, "cells": ["r7c5", "r7c6"]}, {"sum": 15, "cells": ["r7c8", "r7c9", "r8c8", "r8c9"]}, {"sum": 8, "cells": ["r8c1", "r9c1"]}, {"sum": 18, "cells": ["r8c3", "r8c4", "r9c4", "r9c5"]}, {"sum": 15, "cells": ["r8c5", "r8c6", "r9c6"]}, {"sum": 12, "cells": ["r8c7", "r9c7"]}, {"sum": 10, "cells": ["r9c2", "r9c3"]}, {"sum": 9, "cells": ["r9c8", "r9c9"]}]}', NULL, '\xed1560d08569bd36713e92ded768ee8536584bb6b349a123bf147bf391f497cf');
INSERT INTO gridpress.puzzles VALUES (40, 'tiny', 3, 'Tiny', '', '', 1, 4, '...332....141...', '4123324123141432', 4068920303284725061, 'classic', 'gentle', '{"naked-single": 2, "last-free-cell": 8}', 0.62, 2, '{"seed": "9225860558011645124", "size": 4, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 6}', '{"pool": 4, "grids": 1, "took_ns": 35727, "put_back": 0, "removals": 5}', false, false, 'sunday', 'standard', NULL, NULL, '\xbe1570abaf7ff72046a472c350db439c06598abcfd2404dadfb3dce94d966537');
INSERT INTO gridpress.puzzles VALUES (41, 'prize', 1, 'Prize', '', '', 1, 9, '2.........9.8..237673.5.....4.37......2...3......29.1.....1.724417..2.5.........6', '281793645594861237673254891149378562852146379736529418368915724417682953925437186', 2201301634567231841, 'classic', 'hard', '{"pointing": 7, "naked-pair": 1, "naked-single": 17, "naked-triple": 1, "hidden-single": 16, "last-free-cell": 20}', 13.05, 2, '{"seed": "15233667172660767527", "size": 9, "tidy": true, "level": "hard", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 24}', '{"pool": 103, "grids": 1, "took_ns": 132128, "put_back": 14, "removals": 41}', false, false, 'sunday', 'standard', NULL, 3.6, '\x750aca809714e9d6a3461f08ce442ac34f3ba72598cf1dcb8d91978cf2685a6e');
INSERT INTO gridpress.puzzles VALUES (41, 'killer', 2, 'Killer', '', '', 1, 9, '.................................................................................', '215687934689423157473159268891362475347915682562748391136874529724596813958231746', 1423973392174594549, 'classic', 'easy', '{"rule-of-45": 1, "naked-single": 53, "hidden-single": 8, "last-free-cell": 20, "cage-combination": 80}', 22.93, 2, '{"seed": "14205228490271444210", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "variant": "killer", "version": 1, "symmetry": "rotate180"}', '{"pool": 5, "grids": 1, "took_ns": 3441756, "put_back": 0, "removals": 11}', false, false, 'sunday', 'killer', '{"cages": [{"sum": 8, "cells": ["r1c1", "r2c1"]}, {"sum": 9, "cells": ["r1c2", "r2c2"]}, {"sum": 11, "cells": ["r1c3", "r1c4"]}, {"sum": 15, "cells": ["r1c5", "r2c4", "r2c5", "r3c4"]}, {"sum": 11, "cells": ["r1c6", "r2c6", "r2c7"]}, {"sum": 12, "cells": ["r1c7", "r1c8"]}, {"sum": 22, "cells": ["r1c9", "r2c8", "r2c9", "r3c8"]}, {"sum": 23, "cells": ["r2c3", "r3c1", "r3c2", "r3c3"]}, {"sum": 11, "cells": ["r3c5", "r4c5"]}, {"sum": 11, "cells": ["r3c6", "r3c7"]}, {"sum": 13, "cells": ["r3c9", "r4c9"]}, {"sum": 11, "cells": ["r4c1", "r5c1"]}, {"sum": 20, "cells": ["r4c2", "r5c2", "r5c3"]}, {"sum": 4, "cells": ["r4c3", "r4c4"]}, {"sum": 7, "cells": ["r4c6", "r5c6"]}, {"sum": 11, "cells": ["r4c7", "r4c8"]}, {"sum": 16, "cells": ["r5c4", "r6c4"]}, {"sum": 1, "cells": ["r5c5"]}, {"sum": 23, "cells": ["r5c7", "r5c8", "r6c8"]}, {"sum": 3, "cells": ["r5c9", "r6c9"]}, {"sum": 6, "cells": ["r6c1", "r7c1"]}, {"sum": 8, "cells": ["r6c2", "r6c3"]}, {"sum": 11, "cells": ["r6c5", "r7c5"]}, {"sum": 11, "cells": ["r6c6", "r6c7"]}, {"sum": 21, "cells": ["r7c2", "r8c1", "r8c2", "r9c1"]}, {"sum": 14, "cells": ["r7c3", "r7c4"]}, {"sum": 22, "cells": ["r7c6", "r8c5", "r8c6", "r9c5"]}, {"sum": 24, "cells": ["r7c7", "r7c8", "r7c9", "r8c7"]}, {"sum": 11, "cells": ["r8c3", "r8c4", "r9c4"]}, {"sum": 5, "cells": ["r8c8", "r9c8"]}, {"sum": 9, "cells": ["r8c9", "r9c9"]}, {"sum": 13, "cells": ["r9c2", "r9c3"]}, {"sum": 8, "cells": ["r9c6", "r9c7"]}]}', NULL, '\xdd967a8b3a24f40c99ddea63d1e96dfa048ee569d3c2331b56879b1f5394708c');
INSERT INTO gridpress.puzzles VALUES (41, 'tiny', 3, 'Tiny', '', '', 1, 4, '..3...2124...1..', '1234432124133142', 463239270570209292, 'classic', 'gentle', '{"naked-single": 2, "last-free-cell": 8}', 0.62, 2, '{"seed": "2335455691617506907", "size": 4, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 6}', '{"pool": 4, "grids": 1, "took_ns": 25307, "put_back": 0, "removals": 5}', false, false, 'sunday', 'standard', NULL, NULL, '\x034c635f9848cfa77473a0035a37ad530ed122f24d79ae7e8dd1b13b2af288f8');
INSERT INTO gridpress.puzzles VALUES (42, 'trophy', 1, 'Trophy', '', '', 1, 9, '.....4..5.1..6..82..73...9....5..63....678....26..3....4...67..69..3..5.2..4.....', '362894175914765382857321496189542637435678921726913548543286719698137254271459863', 3515326304175177003, 'classic', 'hard', '{"claiming": 2, "pointing": 5, "naked-single": 23, "naked-triple": 1, "hidden-single": 13, "last-free-cell": 18}', 13.17, 2, '{"seed": "7377794708799417149", "size": 9, "tidy": true, "level": "hard", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 24}', '{"pool": 99, "grids": 1, "took_ns": 420529, "put_back": 126, "removals": 204}', false, false, 'sunday', 'standard', NULL, 3.6, '\xf46990ed6498a93fa1105697e715b2db20b6de8a5255ae3b0a8cbfb4ee28303f');
INSERT INTO gridpress.puzzles VALUES (42, 'killer', 2, 'Killer', '', '', 1, 9, '.................................................................................', '426537819781962453539148672375826194642319785198754326914685237253471968867293541', 1651880838508040417, 'classic', 'easy', '{"rule-of-45": 4, "naked-single": 49, "hidden-single": 12, "last-free-cell": 20, "cage-combination": 85}', 22.45, 2, '{"seed": "5562935892402508213", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "variant": "killer", "version": 1, "symmetry": "rotate180"}', '{"pool": 3, "grids": 2, "took_ns": 12493846, "put_back": 16, "removals": 39}', false, false, 'sunday', 'killer', '{"cages": [{"sum": 16, "cells": ["r1c1", "r2c1", "r3c1"]}, {"sum": 8, "cells": ["r1c2", "r1c3"]}, {"sum": 8, "cells": ["r1c4", "r1c5"]}, {"sum": 15, "cells": ["r1c6", "r1c7"]}, {"sum": 10, "cells": ["r1c8", "r1c9"]}, {"sum": 24, "cells": ["r2c2", "r2c3", "r2c4", "r2c5"]}, {"sum": 20, "cells": ["r2c6", "r2c7", "r3c6", "r4c6"]}, {"sum": 8, "cells": ["r2c8", "r2c9"]}, {"sum": 12, "cells": ["r3c2", "r3c3"]}, {"sum": 5, "cells": ["r3c4", "r3c5"]}, {"sum": 16, "cells": ["r3c7", "r3c8", "r3c9", "r4c7"]}, {"sum": 17, "cells": ["r4c1", "r4c2", "r5c1", "r6c1"]}, {"sum": 7, "cells": ["r4c3", "r5c3"]}, {"sum": 10, "cells": ["r4c4", "r4c5"]}, {"sum": 17, "cells": ["r4c8", "r5c8"]}, {"sum": 17, "cells": ["r4c9", "r5c9", "r6c8", "r6c9"]}, {"sum": 13, "cells": ["r5c2", "r6c2"]}, {"sum": 13, "cells": ["r5c4", "r5c5", "r5c6"]}, {"sum": 10, "cells": ["r5c7", "r6c7"]}, {"sum": 22, "cells": ["r6c3", "r7c1", "r7c2", "r7c3"]}, {"sum": 20, "cells": ["r6c4", "r7c4", "r8c3", "r8c4"]}, {"sum": 9, "cells": ["r6c5", "r6c6"]}, {"sum": 13, "cells": ["r7c5", "r7c6"]}, {"sum": 5, "cells": ["r7c7", "r7c8"]}, {"sum": 16, "cells": ["r7c9", "r8c9", "r9c9"]}, {"sum": 7, "cells": ["r8c1", "r8c2"]}, {"sum": 23, "cells": ["r8c5", "r8c6", "r8c7", "r8c8"]}, {"sum": 14, "cells": ["r9c1", "r9c2"]}, {"sum": 9, "cells": ["r9c3", "r9c4"]}, {"sum": 12, "cells": ["r9c5", "r9c6"]}, {"sum": 9, "cells": ["r9c7", "r9c8"]}]}', NULL, '\x26b11d87928b8c0a8cc56c38b2d23a793c8b549886b0b229a1acc603004ff6d5');
INSERT INTO gridpress.puzzles VALUES (42, 'tiny', 3, 'Tiny', '', '', 1, 4, '..2.3.1..3.2.4..', '4123321413422431', 2869199337777725180, 'classic', 'gentle', '{"naked-single": 2, "last-free-cell": 8}', 0.62, 2, '{"seed": "2504683241049300658", "size": 4, "level": "gentle", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 6}', '{"pool": 4, "grids": 1, "took_ns": 26209, "put_back": 0, "removals": 5}', false, false, 'sunday', 'standard', NULL, NULL, '\x9b43293483fd8ce7d8bb708ce9a35104249dfd55113724cf45240741b5491e15');
INSERT INTO gridpress.puzzles VALUES (1, 'quick', 1, 'Quick', '', '', 1, 9, '24.31...9..5.4...6.8..9.4.1.......28729...16586.......5.8.6..9.9...3.8..4...59.13', '247316589195748236683592471354671928729483165861925347538164792916237854472859613', 682845084445817827, 'classic', 'easy', '{"naked-single": 25, "hidden-single": 1, "last-free-cell": 21}', 3.77, 2, '{"seed": "12364246244332501668", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 134262, "put_back": 28, "removals": 94}', false, false, 'timed', 'standard', NULL, 1.2, '\x3a0d22ad0b8085e4dec7cf90f17663b9b6fecafd37a90f24600672592a3e04ee');
INSERT INTO gridpress.puzzles VALUES (2, 'quick', 1, 'Quick', '', '', 1, 9, '93.5..67......2..3.5..3.1.4..7..5..149.2.8.671..6..3..3.2.5..4.8..4......41..6.39', '938541672714862953256937184687395421493218567125674398372159846869423715541786239', 3520951861515384601, 'classic', 'easy', '{"naked-single": 20, "hidden-single": 6, "last-free-cell": 21}', 3.75, 2, '{"seed": "12701639084485526581", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 75221, "put_back": 12, "removals": 48}', false, false, 'timed', 'standard', NULL, 1.2, '\x7db416c16713acbeac52021a0f7363aaf2db29b4d6dfc9062e58a372c00dd82e');
INSERT INTO gridpress.puzzles VALUES (3, 'quick', 1, 'Quick', '', '', 1, 9, '..1.2...7...91.6.43..7......4.28.75.5.34.92.8.87.56.9......5..66.5.42...1...3.5..', '461528937758913624329764815946281753513479268287356491872195346635842179194637582', 249717749001856661, 'classic', 'easy', '{"naked-single": 17, "hidden-single": 10, "last-free-cell": 20}', 5.91, 2, '{"seed": "5264240896410543838", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 68007, "put_back": 3, "removals": 27}', false, false, 'timed', 'standard', NULL, 2, '\x28ba0c72c2da4c9d8cc8c8455eb4ee99e37ffabfe4c431561977289a058ba195');
INSERT INTO gridpress.puzzles VALUES (4, 'quick', 1, 'Quick', '', '', 1, 9, '......26.1..675389...289...98...2..4.6.....5.2..1...36...924...459731..8.12......', '897413265124675389536289741983562174761348952245197836678924513459731628312856497', 911325702165008584, 'classic', 'easy', '{"naked-single": 22, "hidden-single": 4, "last-free-cell": 21}', 4.88, 2, '{"seed": "9679762431517235636", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 49814, "put_back": 9, "removals": 45}', false, false, 'timed', 'standard', NULL, 1.5, '\x4cb317b99e16bf22f4ed7ef01ff7b4ac67d697385647b0b40856a84d0985e30e');
INSERT INTO gridpress.puzzles VALUES (5, 'quick', 1, 'Quick', '', '', 1, 9, '5.3..7.82.......3.19.2.35.6..7.15...3..7.2..9...43.1..2.56.4.93.7.......63.8..7.5', '543167982726598431198243576467915328351782649982436157215674893879351264634829715', 3203233228147871542, 'classic', 'easy', '{"naked-single": 19, "hidden-single": 7, "last-free-cell": 21}', 4.42, 2, '{"seed": "5320727592458477312", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 65212, "put_back": 6, "removals": 36}', false, false, 'timed', 'standard', NULL, 1.5, '\x247ce2ab5216ffadf1eaa348db3134c20f871eb9ca182e5b375898880b64c171');
INSERT INTO gridpress.puzzles VALUES (6, 'quick', 1, 'Quick', '', '', 1, 9, '....1...6..1.32.97..268.15..3.9....5..53.17..7....5.3..27.435..64.15.2..5...9....', '958714326461532897372689154234978615895361742716425938127843569649157283583296471', 246424146231037212, 'classic', 'easy', '{"naked-single": 20, "hidden-single": 7, "last-free-cell": 20}', 4.24, 2, '{"seed": "2030818118501392278", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 50545, "put_back": 1, "removals": 25}', false, false, 'timed', 'standard', NULL, 1.5, '\x4502ae7eee5e1c7e8e85e9abffa27a47cb322029dd859c913e2ff26260118ce6');
INSERT INTO gridpress.puzzles VALUES (7, 'quick', 1, 'Quick', '', '', 1, 9, '.....138.68.5...7.9..8......32.97.151.6...7.849.18.63......8..7.2...4.61.497.....', '275461389683529174914873256832697415156342798497185632361258947728934561549716823', 2536229869899189154, 'classic', 'easy', '{"naked-single": 22, "hidden-single": 4, "last-free-cell": 21}', 4.21, 2, '{"seed": "2934816961777211234", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 68148, "put_back": 25, "removals": 91}', false, false, 'timed', 'standard', NULL, 1.5, '\x935557267faf8122da06040403b95b95fcdeb8d214c1c308b80e9bea7591dbbb');
INSERT INTO gridpress.puzzles VALUES (8, 'quick', 1, 'Quick', '', '', 1, 9, '.9..4..6.74.5.21.82.1..3....5.32......64.57......16.5....2..5.73.56.8.41.7..5..3.', '598147263743562198261893475457329816136485729982716354619234587325678941874951632', 3091267386598730877, 'classic', 'easy', '{"naked-single": 24, "hidden-single": 3, "last-free-cell": 20}', 5.31, 2, '{"seed": "9922059374500068653", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 73488, "put_back": 17, "removals": 71}', false, false, 'timed', 'standard', NULL, 1.5, '\x6af79af7b3e40a5dc3fdcacd0e73bfbe6a6119cb561d0d0f6707d6a21c4fcdc0');
INSERT INTO gridpress.puzzles VALUES (9, 'quick', 1, 'Quick', '', '', 1, 9, '.....162..6325.4......7.153....2.396...1.3...432.6....794.1......8.4796..159.....', '547391628163258479289674153871425396956183247432769815794816532328547961615932784', 2506083808671584897, 'classic', 'easy', '{"naked-single": 24, "hidden-single": 3, "last-free-cell": 20}', 4.56, 2, '{"seed": "7405296028474429539", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 59922, "put_back": 13, "removals": 67}', false, false, 'timed', 'standard', NULL, 1.2, '\x6da02f30481ee4a825a877a915ba343fe00c81ff4db3cccf7a112e10e16cdd8a');
INSERT INTO gridpress.puzzles VALUES (10, 'quick', 1, 'Quick', '', '', 1, 9, '.....2.4.7.1...8.2.2816.59..7..9.....937.568.....1..5..69.8147.2.4...9.8.8.4.....', '936852147751943862428167593875694321193725684642318759369281475214576938587439216', 4544516831991361288, 'classic', 'easy', '{"naked-single": 18, "hidden-single": 8, "last-free-cell": 21}', 4.39, 2, '{"seed": "2355155006259623159", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 114314, "put_back": 4, "removals": 34}', false, false, 'timed', 'standard', NULL, 1.5, '\x30d8da609ee1ddfda4d1eff0dd114515d2ccb7858f7c4c09cf0fec77b4755bed');
INSERT INTO gridpress.puzzles VALUES (11, 'quick', 1, 'Quick', '', '', 1, 9, '8...5.4..9.4..3...23.....96.4962....1.35.76.9....9154.45.....17...1..2.4..1.8...3', '816759432974263185235814796549628371183547629627391548452936817398175264761482953', 1755778598805662783, 'classic', 'easy', '{"naked-single": 24, "hidden-single": 2, "last-free-cell": 21}', 5.65, 2, '{"seed": "2038647541544451748", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 72125, "put_back": 3, "removals": 27}', false, false, 'timed', 'standard', NULL, 1.5, '\xe3c400879340f9a91217951a9a95215c224ed2ecbe6be8cc84f78dcf73851a22');
INSERT INTO gridpress.puzzles VALUES (12, 'quick', 1, 'Quick', '', '', 1, 9, '8..3.6...1.52..6.........7.75...9214.915.286.2486...93.1.........2..57.1...9.1..8', '827396145135274689469158372756839214391542867248617593514783926982465731673921458', 3055930986936138529, 'classic', 'easy', '{"naked-single": 24, "hidden-single": 2, "last-free-cell": 21}', 3.79, 2, '{"seed": "709505704368161168", "size": 9, "level": "easy", "ladder": "classic", "method": "dig", "version": 1, "symmetry": "rotate180", "min_clues": 34}', '{"grids": 1, "took_ns": 82676, "put_back": 4, "removals": 40}', false, false, 'timed', 'standard', NULL, 1.2, '\x78db00a97614297f7dfbad54e4c745585e27b35c038473df28e091139b9a5744');

INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 680, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 681, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 682, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 683, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 684, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 685, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 686, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 687, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 688, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 1, 'quick', 1, 'ranked', NULL, 689, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 879, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 880, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 881, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 882, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 883, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 884, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 885, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 886, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 887, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 4, 'quick', 1, 'ranked', NULL, 888, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 797, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 798, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 799, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 800, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 801, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 802, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 803, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 804, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 805, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 5, 'quick', 1, 'ranked', NULL, 806, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 764, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 765, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 766, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 767, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 768, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 769, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 770, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 771, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 772, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 6, 'quick', 1, 'ranked', NULL, 773, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 759, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 760, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 761, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 762, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 763, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 764, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 765, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 766, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 767, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 7, 'quick', 1, 'ranked', NULL, 768, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 957, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 958, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 959, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 960, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 961, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 962, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 963, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 964, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 965, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 8, 'quick', 1, 'ranked', NULL, 966, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 822, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 823, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 824, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 825, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 826, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 827, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 828, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 829, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 830, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 9, 'quick', 1, 'ranked', NULL, 831, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 683, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 684, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 685, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 686, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 687, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 688, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 689, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 690, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 691, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 12, 'quick', 1, 'ranked', NULL, 692, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 676, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 677, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 678, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 679, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 680, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 681, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 682, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 683, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 684, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 2, 'quick', 1, 'ranked', NULL, 685, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1065, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1066, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1067, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1068, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1069, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1070, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1071, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1072, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1073, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 3, 'quick', 1, 'ranked', NULL, 1074, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 791, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 792, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 793, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 794, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 795, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 796, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 797, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 798, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 799, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 10, 'quick', 1, 'ranked', NULL, 800, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1018, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1019, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1020, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1021, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1022, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1023, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1024, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1025, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1026, 0);
INSERT INTO gridpress.results VALUES (NULL, 'timed', 11, 'quick', 1, 'ranked', NULL, 1027, 0);
INSERT INTO gridpress.results VALUES (1, 'main', 103, 'big', 1, 'begun', '2026-12-30 06:09:10.657552+00', NULL, 0);
INSERT INTO gridpress.results VALUES (1, 'main', 103, 'mini', 1, 'unranked', NULL, 95, 0);

INSERT INTO gridpress.runs OVERRIDING SYSTEM VALUE VALUES (1, 'backfill', '2026-12-30 06:09:08.47852+00', '2026-12-30 06:09:08.737425+00', 6, 159, NULL, 'main');
INSERT INTO gridpress.runs OVERRIDING SYSTEM VALUE VALUES (2, 'backfill', '2026-12-30 06:09:09.352259+00', '2026-12-30 06:09:09.83533+00', 2, 244, NULL, 'sunday');
INSERT INTO gridpress.runs OVERRIDING SYSTEM VALUE VALUES (3, 'backfill', '2026-12-30 06:09:09.870402+00', '2026-12-30 06:09:10.273875+00', 1, 150, NULL, 'sunday');
INSERT INTO gridpress.runs OVERRIDING SYSTEM VALUE VALUES (4, 'backfill', '2026-12-30 06:09:10.338388+00', '2026-12-30 06:09:10.373822+00', 12, 12, NULL, 'timed');

INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 680, 1, 680);
INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 681, 1, 681);
INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 682, 1, 682);
INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 683, 1, 683);
INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 684, 1, 684);
INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 685, 1, 685);
INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 686, 1, 686);
INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 687, 1, 687);
INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 688, 1, 688);
INSERT INTO gridpress.tallies VALUES ('timed', 1, 'quick', 1, 'ranked', 689, 1, 689);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 879, 1, 879);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 880, 1, 880);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 881, 1, 881);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 882, 1, 882);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 883, 1, 883);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 884, 1, 884);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 885, 1, 885);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 886, 1, 886);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 887, 1, 887);
INSERT INTO gridpress.tallies VALUES ('timed', 4, 'quick', 1, 'ranked', 888, 1, 888);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 797, 1, 797);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 798, 1, 798);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 799, 1, 799);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 800, 1, 800);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 801, 1, 801);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 802, 1, 802);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 803, 1, 803);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 804, 1, 804);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 805, 1, 805);
INSERT INTO gridpress.tallies VALUES ('timed', 5, 'quick', 1, 'ranked', 806, 1, 806);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 764, 1, 764);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 765, 1, 765);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 766, 1, 766);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 767, 1, 767);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 768, 1, 768);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 769, 1, 769);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 770, 1, 770);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 771, 1, 771);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 772, 1, 772);
INSERT INTO gridpress.tallies VALUES ('timed', 6, 'quick', 1, 'ranked', 773, 1, 773);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 759, 1, 759);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 760, 1, 760);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 761, 1, 761);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 762, 1, 762);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 763, 1, 763);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 764, 1, 764);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 765, 1, 765);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 766, 1, 766);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 767, 1, 767);
INSERT INTO gridpress.tallies VALUES ('timed', 7, 'quick', 1, 'ranked', 768, 1, 768);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 957, 1, 957);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 958, 1, 958);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 959, 1, 959);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 960, 1, 960);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 961, 1, 961);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 962, 1, 962);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 963, 1, 963);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 964, 1, 964);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 965, 1, 965);
INSERT INTO gridpress.tallies VALUES ('timed', 8, 'quick', 1, 'ranked', 966, 1, 966);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 822, 1, 822);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 823, 1, 823);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 824, 1, 824);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 825, 1, 825);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 826, 1, 826);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 827, 1, 827);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 828, 1, 828);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 829, 1, 829);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 830, 1, 830);
INSERT INTO gridpress.tallies VALUES ('timed', 9, 'quick', 1, 'ranked', 831, 1, 831);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 683, 1, 683);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 684, 1, 684);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 685, 1, 685);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 686, 1, 686);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 687, 1, 687);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 688, 1, 688);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 689, 1, 689);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 690, 1, 690);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 691, 1, 691);
INSERT INTO gridpress.tallies VALUES ('timed', 12, 'quick', 1, 'ranked', 692, 1, 692);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 676, 1, 676);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 677, 1, 677);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 678, 1, 678);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 679, 1, 679);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 680, 1, 680);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 681, 1, 681);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 682, 1, 682);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 683, 1, 683);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 684, 1, 684);
INSERT INTO gridpress.tallies VALUES ('timed', 2, 'quick', 1, 'ranked', 685, 1, 685);
INSERT INTO gridpress.tallies VALUES ('timed', 3, 'quick', 1, 'ranked', 1060, 5, 5335);
INSERT INTO gridpress.tallies VALUES ('timed', 3, 'quick', 1, 'ranked', 1070, 5, 5360);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 791, 1, 791);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 792, 1, 792);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 793, 1, 793);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 794, 1, 794);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 795, 1, 795);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 796, 1, 796);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 797, 1, 797);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 798, 1, 798);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 799, 1, 799);
INSERT INTO gridpress.tallies VALUES ('timed', 10, 'quick', 1, 'ranked', 800, 1, 800);
INSERT INTO gridpress.tallies VALUES ('timed', 11, 'quick', 1, 'ranked', 1010, 2, 2037);
INSERT INTO gridpress.tallies VALUES ('timed', 11, 'quick', 1, 'ranked', 1020, 8, 8188);
INSERT INTO gridpress.tallies VALUES ('main', 103, 'big', 1, 'begun', 1, 1, 0);
INSERT INTO gridpress.tallies VALUES ('main', 103, 'mini', 1, 'unranked', 95, 1, 95);

SELECT pg_catalog.setval('gridpress.goose_db_version_id_seq', 9, true);

SELECT pg_catalog.setval('gridpress.history_id_seq', 17, true);

SELECT pg_catalog.setval('gridpress.members_id_seq', 1, true);

SELECT pg_catalog.setval('gridpress.players_id_seq', 1, true);

SELECT pg_catalog.setval('gridpress.runs_id_seq', 4, true);

ALTER TABLE ONLY gridpress.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (series, event);

ALTER TABLE ONLY gridpress.calendar
    ADD CONSTRAINT calendar_pkey PRIMARY KEY (series);

ALTER TABLE ONLY gridpress.circles
    ADD CONSTRAINT circles_invite_key UNIQUE (invite);

ALTER TABLE ONLY gridpress.circles
    ADD CONSTRAINT circles_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gridpress.days
    ADD CONSTRAINT days_pkey PRIMARY KEY (series, number) INCLUDE (date);

ALTER TABLE ONLY gridpress.days
    ADD CONSTRAINT days_series_date_key UNIQUE (series, date) DEFERRABLE;

ALTER TABLE ONLY gridpress.editors
    ADD CONSTRAINT editors_pkey PRIMARY KEY (name);

ALTER TABLE ONLY gridpress.editors
    ADD CONSTRAINT editors_token_hash_key UNIQUE (token_hash);

ALTER TABLE ONLY gridpress.exports
    ADD CONSTRAINT exports_pkey PRIMARY KEY (series, day_number, slot, destination, format);

ALTER TABLE ONLY gridpress.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gridpress.hidden_names
    ADD CONSTRAINT hidden_names_pkey PRIMARY KEY (name);

ALTER TABLE ONLY gridpress.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gridpress.members
    ADD CONSTRAINT members_circle_player_key UNIQUE (circle, player);

ALTER TABLE ONLY gridpress.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gridpress.puzzles
    ADD CONSTRAINT no_repeat_of_mini_within_a_year EXCLUDE USING gist (int8range(fingerprint, fingerprint, '[]'::text) WITH &&, int4range(day_number, (day_number + 365), '[]'::text) WITH &&, gridpress.name_range((series COLLATE "C"), (series COLLATE "C"), '[]'::text) WITH &&) WHERE (((size = 6) AND (NOT waives_repeat)));

ALTER TABLE ONLY gridpress.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gridpress.players
    ADD CONSTRAINT players_token_hash_key UNIQUE (token_hash);

ALTER TABLE ONLY gridpress.puzzles
    ADD CONSTRAINT puzzles_pkey PRIMARY KEY (series, day_number, slot);

ALTER TABLE ONLY gridpress.puzzles
    ADD CONSTRAINT puzzles_series_day_number_position_key UNIQUE (series, day_number, "position") DEFERRABLE;

ALTER TABLE ONLY gridpress.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gridpress.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (secret_hash);

ALTER TABLE ONLY gridpress.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (series, day_number, slot, revision, standing, bucket);

CREATE INDEX days_next_release_at ON gridpress.days USING btree (series, next_release_at);

CREATE INDEX days_release_at ON gridpress.days USING btree (series, release_at);

CREATE INDEX history_day ON gridpress.history USING btree (series, day_number, id);

CREATE INDEX history_seen ON gridpress.history USING btree (seen_fingerprint) WHERE (seen_fingerprint IS NOT NULL);

CREATE INDEX members_player ON gridpress.members USING btree (player);

CREATE UNIQUE INDEX no_repeat_of_9x9 ON gridpress.puzzles USING btree (fingerprint) WHERE ((size = 9) AND (NOT waives_repeat));

CREATE UNIQUE INDEX no_repeat_of_mini_givens ON gridpress.puzzles USING btree (givens, series, md5((COALESCE(rules, '{}'::jsonb))::text)) WHERE ((size < 9) AND (NOT waives_repeat));

CREATE UNIQUE INDEX one_result_each ON gridpress.results USING btree (player, series, day_number, slot, revision) WHERE (player IS NOT NULL);

CREATE INDEX puzzles_fingerprint ON gridpress.puzzles USING btree (fingerprint);

CREATE INDEX puzzles_unrated ON gridpress.puzzles USING btree (fingerprint) WHERE ((rating IS NULL) AND (size = 9) AND (rules IS NULL));

CREATE INDEX results_imported ON gridpress.results USING btree (series, day_number) WHERE (player IS NULL);

CREATE INDEX runs_series ON gridpress.runs USING btree (series, id);

CREATE CONSTRAINT TRIGGER correction_has_reason AFTER INSERT ON gridpress.history DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (((new.slot IS NOT NULL) AND (new.text = ''::text))) EXECUTE FUNCTION gridpress.require_correction();

CREATE TRIGGER dates_follow_numbers AFTER INSERT OR UPDATE OF date ON gridpress.days FOR EACH ROW EXECUTE FUNCTION gridpress.check_order();

CREATE CONSTRAINT TRIGGER day_is_whole AFTER INSERT ON gridpress.days DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION gridpress.check_new_day();

CREATE TRIGGER empty_circle_goes AFTER DELETE ON gridpress.members FOR EACH ROW EXECUTE FUNCTION gridpress.drop_empty_circle();

CREATE TRIGGER history_stays BEFORE DELETE OR UPDATE ON gridpress.history FOR EACH ROW WHEN (gridpress.is_released(old.series, old.day_number)) EXECUTE FUNCTION gridpress.refuse('the history of a released day is never rewritten');

CREATE TRIGGER never_emptied BEFORE TRUNCATE ON gridpress.history FOR EACH STATEMENT EXECUTE FUNCTION gridpress.refuse('the history stays: to start afresh, drop the schema gridpress');

CREATE TRIGGER never_emptied BEFORE TRUNCATE ON gridpress.puzzles FOR EACH STATEMENT EXECUTE FUNCTION gridpress.refuse('released puzzles stay: to start afresh, drop the schema gridpress');

CREATE TRIGGER no_repeat_of_waived AFTER INSERT ON gridpress.days FOR EACH ROW EXECUTE FUNCTION gridpress.check_waived_twins();

CREATE TRIGGER numbering_is_fixed BEFORE UPDATE ON gridpress.calendar FOR EACH ROW WHEN (((old.first_day <> new.first_day) OR (old.first_number <> new.first_number))) EXECUTE FUNCTION gridpress.refuse('first_day and first_number never change');

CREATE TRIGGER numbering_is_fixed BEFORE UPDATE ON gridpress.days FOR EACH ROW WHEN ((((old.series <> new.series) OR (old.number <> new.number)) OR ((old.date <> new.date) AND old.locked))) EXECUTE FUNCTION gridpress.refuse('a day keeps its number, and a locked one its date');

CREATE CONSTRAINT TRIGGER released_puzzle_stays AFTER INSERT OR DELETE OR UPDATE ON gridpress.puzzles DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION gridpress.keep_released_puzzle();

CREATE CONSTRAINT TRIGGER released_stays_released AFTER DELETE OR UPDATE OF visible_from, release_at, date, slots ON gridpress.days DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION gridpress.keep_released();

CREATE TRIGGER tally_added AFTER INSERT ON gridpress.results REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION gridpress.tally();

CREATE TRIGGER tally_changed AFTER UPDATE ON gridpress.results REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION gridpress.tally();

CREATE TRIGGER tally_taken AFTER DELETE ON gridpress.results REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION gridpress.tally();

ALTER TABLE ONLY gridpress.days
    ADD CONSTRAINT days_series_fkey FOREIGN KEY (series) REFERENCES gridpress.calendar(series);

ALTER TABLE ONLY gridpress.exports
    ADD CONSTRAINT exports_series_day_number_fkey FOREIGN KEY (series, day_number) REFERENCES gridpress.days(series, number) ON DELETE CASCADE;

ALTER TABLE ONLY gridpress.history
    ADD CONSTRAINT history_series_day_number_fkey FOREIGN KEY (series, day_number) REFERENCES gridpress.days(series, number) ON DELETE CASCADE;

ALTER TABLE ONLY gridpress.members
    ADD CONSTRAINT members_circle_fkey FOREIGN KEY (circle) REFERENCES gridpress.circles(id) ON DELETE CASCADE;

ALTER TABLE ONLY gridpress.members
    ADD CONSTRAINT members_player_fkey FOREIGN KEY (player) REFERENCES gridpress.players(id) ON DELETE CASCADE;

ALTER TABLE ONLY gridpress.puzzles
    ADD CONSTRAINT puzzles_series_day_number_fkey FOREIGN KEY (series, day_number) REFERENCES gridpress.days(series, number) ON DELETE CASCADE;

ALTER TABLE ONLY gridpress.results
    ADD CONSTRAINT results_player_fkey FOREIGN KEY (player) REFERENCES gridpress.players(id) ON DELETE CASCADE;

ALTER TABLE ONLY gridpress.sessions
    ADD CONSTRAINT sessions_editor_fkey FOREIGN KEY (editor) REFERENCES gridpress.editors(name) ON DELETE CASCADE;

