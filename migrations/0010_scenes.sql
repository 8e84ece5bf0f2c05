-- The private thread of each scene. The row comes first, so that a kill leaves none unaccounted for.
CREATE TABLE threads (
    campaign BIGINT NOT NULL,
    scene BIGINT NOT NULL,
    guild TEXT NOT NULL,
    -- Empty until Discord has answered, and once the thread has been deleted.
    id TEXT NOT NULL,
    -- When it was asked for, by Discord's clock.
    asked BIGINT NOT NULL,
    -- 1 once nothing more is posted in it.
    closed BIGINT NOT NULL,
    PRIMARY KEY (campaign, scene)
);
CREATE UNIQUE INDEX threads_id ON threads (id) WHERE id <> '';
CREATE INDEX threads_open ON threads (guild) WHERE closed = 0;

-- Who has been added to which thread, or may have been.
CREATE TABLE thread_readers (
    campaign BIGINT NOT NULL,
    scene BIGINT NOT NULL,
    member BIGINT NOT NULL,
    -- The seat that they were there for, or -1 for a GM.
    seat BIGINT NOT NULL,
    -- 0 not known, 1 is in it, 2 cannot be added.
    state BIGINT NOT NULL,
    PRIMARY KEY (campaign, scene, member)
);
