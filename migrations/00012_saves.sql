-- A player's record and games in progress, which follow them from one device to another.

-- +goose Up
-- Counts a player's saves. Writers take turns at this row, so a device that has seen one version has seen all before it.
ALTER TABLE gridpress.players ADD COLUMN saves_version bigint NOT NULL DEFAULT 0;

CREATE TABLE gridpress.saves (
    player  bigint REFERENCES gridpress.players ON DELETE CASCADE,
    series  text,
    key     text COLLATE "C",
    is_game boolean NOT NULL GENERATED ALWAYS AS (key LIKE 'game:%') STORED,
    version bigint NOT NULL,
    -- JSON that only the player's own devices read.
    value   text NOT NULL,
    PRIMARY KEY (player, series, key)
);
CREATE INDEX saves_in_order ON gridpress.saves (player, series, is_game, version);
