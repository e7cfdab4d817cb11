-- What frontends may see: the view of released puzzles, and the role that can read only that.

-- +goose Up
-- The barrier keeps a reader's own functions away from unreleased rows. Postgres still pushes
-- leakproof tests such as = and < below it, where EXPLAIN's row counts and estimates would answer
-- guesses about tomorrow. So each secret column is also null until its day is released.
CREATE VIEW gridpress.published_puzzles WITH (security_barrier) AS
SELECT d.number AS day_number,
       d.date,
       d.release_at,
       CASE WHEN d.released THEN p.slot END AS slot,
       p.position,
       CASE WHEN d.released THEN p.label END AS label,
       CASE WHEN d.released THEN p.title END AS title,
       CASE WHEN d.released THEN p.size END AS size,
       CASE WHEN d.released THEN p.size / 3 END AS box_rows,
       3 AS box_cols,
       CASE WHEN d.released THEN p.ladder END AS ladder,
       CASE WHEN d.released THEN p.level END AS level,
       CASE WHEN d.released THEN p.givens END AS givens,
       CASE WHEN d.released THEN p.solution END AS solution,
       CASE WHEN d.released THEN length(replace(p.givens, '.', '')) END AS clues,
       CASE WHEN d.released THEN p.effort END AS effort,
       CASE WHEN d.released THEN p.author END AS author,
       CASE WHEN d.released THEN p.revision END AS revision
FROM (SELECT number, date, release_at, visible_from <= statement_timestamp() AS released FROM gridpress.days) d
JOIN gridpress.puzzles p ON p.day_number = d.number
WHERE d.released;

-- A procedure, so that an admin who has to create the role can grant it the same rights.
-- +goose StatementBegin
CREATE PROCEDURE gridpress.grant_reader()
LANGUAGE plpgsql AS $$
BEGIN
    GRANT USAGE ON SCHEMA gridpress TO gridpress_reader;
    GRANT SELECT ON gridpress.published_puzzles TO gridpress_reader;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
DO $$
BEGIN
    BEGIN
        CREATE ROLE gridpress_reader NOLOGIN;
    EXCEPTION
        -- Roles belong to the cluster: another database may have made this one, or be making it now.
        WHEN duplicate_object OR unique_violation OR insufficient_privilege THEN NULL;
    END;
    IF to_regrole('gridpress_reader') IS NOT NULL THEN
        CALL gridpress.grant_reader();
    END IF;
END $$;
-- +goose StatementEnd
