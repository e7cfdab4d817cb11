-- The record of fills and backfills.

-- +goose Up
CREATE TABLE gridpress.runs (
    id          bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    trigger     text NOT NULL,
    started_at  timestamptz NOT NULL,
    -- Null while the run goes on, and for ever if its process was killed.
    finished_at timestamptz,
    days_made   integer NOT NULL DEFAULT 0,
    tries       bigint NOT NULL DEFAULT 0,
    error       text
);
