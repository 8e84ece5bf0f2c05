-- What the bot knows of Discord. No row here holds a person's id.

-- When each shard was last known to hear.
CREATE TABLE heartbeats (
    shard BIGINT PRIMARY KEY,
    heard BIGINT NOT NULL
);

CREATE TABLE outages (
    shard BIGINT NOT NULL,
    began BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    PRIMARY KEY (shard, began)
);

-- Guilds that removed the bot, and campaigns' channels that were deleted. Nothing is sent to them.
CREATE TABLE gone (
    id TEXT PRIMARY KEY
);

-- What the bot has made in a guild. The row comes first, so that a kill leaves nothing unaccounted for.
CREATE TABLE built (
    campaign BIGINT NOT NULL,
    -- 'category', 'role:BADGE' or 'room:N'.
    what TEXT NOT NULL,
    guild TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Empty until Discord has answered.
    id TEXT NOT NULL,
    -- When it was asked for, by Discord's clock.
    asked BIGINT NOT NULL,
    -- A room's permission overwrites as they should be.
    access TEXT NOT NULL,
    PRIMARY KEY (campaign, what)
);
CREATE INDEX built_guild ON built (guild);

-- Who has been given which role, or may have been.
CREATE TABLE wearers (
    campaign BIGINT NOT NULL,
    member BIGINT NOT NULL,
    role TEXT NOT NULL,
    -- 0 not known, 1 has it, 2 is not in the guild.
    state BIGINT NOT NULL,
    PRIMARY KEY (campaign, role, member)
);
