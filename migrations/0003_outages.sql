-- Times in which Discord answered heartbeats, and yet took no orders.
CREATE TABLE disruptions (
    -- The id of a guild that was unavailable, or 'shard:N' if that shard's requests failed.
    place TEXT NOT NULL,
    began BIGINT NOT NULL,
    -- 0 while it lasts.
    ended BIGINT NOT NULL,
    PRIMARY KEY (place, began)
);

-- The time in which DMs were missed, until all of them have been fetched. It has one row at most.
CREATE TABLE dm_gap (
    began BIGINT PRIMARY KEY,
    ended BIGINT NOT NULL
);

-- The end of the last gap for which their DMs were fetched.
ALTER TABLE people ADD COLUMN dms_fetched BIGINT NOT NULL DEFAULT 0;
