-- Work that has been begun and not finished, so that what kills the process is not tried for ever.
CREATE TABLE attempts (
    campaign BIGINT NOT NULL,
    -- 'close' or 'think'.
    job TEXT NOT NULL,
    -- A random number of the process that tried it last.
    process BIGINT NOT NULL,
    -- How many processes have tried it.
    tries BIGINT NOT NULL,
    PRIMARY KEY (job, campaign)
);

-- Campaigns that have a log and no row: they are being deleted, or being imported.
CREATE TABLE orphans (
    campaign BIGINT PRIMARY KEY,
    -- From when their rows may be erased.
    expires BIGINT NOT NULL
);
