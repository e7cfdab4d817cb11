-- A prize puzzle carries its entry cells, and an export records what each of its pages shows.

-- +goose Up
-- What files show of a puzzle. A restored puzzle has a new revision, and its old content. The twin of store.contentOf.
CREATE FUNCTION gridpress.content_of(p gridpress.puzzles, only_solved boolean) RETURNS text LANGUAGE sql STABLE
RETURN left(encode(sha256(convert_to(concat_ws(E'\n', p.givens, p.solution, p.fingerprint, p.label,
    CASE WHEN NOT only_solved THEN p.title END, CASE WHEN NOT only_solved THEN p.author END), 'UTF8')), 'hex'), 16);

-- One run of an export.
CREATE TABLE gridpress.export_jobs (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    series    text NOT NULL,
    first_day integer NOT NULL,
    last_day  integer NOT NULL,
    -- All that it takes to make the files again.
    request   jsonb NOT NULL
);

ALTER TABLE gridpress.exports
    -- 0 where only the puzzle was recorded, and not how the files were made.
    ADD COLUMN job      bigint NOT NULL DEFAULT 0,
    -- The day whose page shows the puzzle: its own, or a later one that solves it at its foot.
    ADD COLUMN page     integer,
    -- The date that the page gives for the solution.
    ADD COLUMN promised date,
    -- Whether the files have the puzzle's solution with it.
    ADD COLUMN has_solution boolean NOT NULL DEFAULT false,
    -- A digest of the entry cells and instructions that the files show.
    ADD COLUMN prize    text NOT NULL DEFAULT '';
UPDATE gridpress.exports SET page = day_number;
ALTER TABLE gridpress.exports DROP CONSTRAINT exports_pkey,
    ADD PRIMARY KEY (series, day_number, slot, destination, format, page, job);
CREATE INDEX exports_page ON gridpress.exports (series, destination, format, page);
CREATE INDEX exports_job ON gridpress.exports (job);

-- A booklet that solved a day before its first had a foot on every page, and those feet were not recorded.
INSERT INTO gridpress.exports (series, day_number, slot, destination, format, revision, content, date, only_solved, editor, exported_at, page)
SELECT e.series, e.day_number, e.slot, e.destination, e.format, e.revision, e.content, e.date, true, e.editor, e.exported_at, e.day_number + 1
FROM gridpress.exports e JOIN gridpress.puzzles p USING (series, day_number, slot)
WHERE e.format = 'pdf' AND NOT e.only_solved AND p.solutions IN ('always', 'next-day')
    AND (e.series, e.destination, e.exported_at) IN (
        SELECT series, destination, exported_at FROM gridpress.exports WHERE only_solved)
    AND (e.series, e.destination, e.exported_at, e.day_number + 1) IN (
        SELECT series, destination, exported_at, day_number FROM gridpress.exports WHERE NOT only_solved);

-- A foot shows no credit, so a new one no longer makes it stale.
UPDATE gridpress.exports e SET content = gridpress.content_of(p, true) FROM gridpress.puzzles p
WHERE (p.series, p.day_number, p.slot) = (e.series, e.day_number, e.slot)
    AND e.only_solved AND e.content = gridpress.content_of(p, false);

ALTER TABLE gridpress.puzzles
    -- {"cells": ["r1c4"], "count": 1, "instructions": "…"}, with a count if the cells were chosen and not listed.
    ADD COLUMN prize        jsonb,
    -- Set on a puzzle that was locked, exported or released while a count of entry cells was still drawn by lot.
    ADD COLUMN cells_by_lot boolean NOT NULL DEFAULT true;
ALTER TABLE gridpress.puzzles ALTER COLUMN cells_by_lot SET DEFAULT false;

-- As before, but the prize of a released puzzle may change too.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION gridpress.keep_released_puzzle() RETURNS trigger
LANGUAGE plpgsql AS $$
DECLARE
    changed gridpress.puzzles := coalesce(OLD, NEW);
    free    text[] := '{digest, rating, solutions, hints, prize}';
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

UPDATE gridpress.puzzles p SET cells_by_lot = false FROM gridpress.days d
WHERE (d.series, d.number) = (p.series, p.day_number) AND NOT d.locked
    AND NOT coalesce(d.visible_from <= clock_timestamp() + interval '1 minute', false)
    AND NOT EXISTS (SELECT FROM gridpress.exports e
        WHERE (e.series, e.day_number, e.slot) = (p.series, p.day_number, p.slot) AND e.content = gridpress.content_of(p, e.only_solved));

-- Later migrations of the same transaction cannot alter a table whose deferred triggers are pending.
SET CONSTRAINTS ALL IMMEDIATE;
SET CONSTRAINTS ALL DEFERRED;
