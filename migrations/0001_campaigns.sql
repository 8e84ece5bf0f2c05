-- One dialect for SQLite and PostgreSQL: only BIGINT and TEXT. Times are Unix milliseconds.
-- Discord's ids for people, their names and their words are in people, members and words alone.
-- Long texts come last in a row, so that SQLite need not read past them.

CREATE TABLE campaigns (
    id BIGINT PRIMARY KEY,
    guild TEXT NOT NULL,
    channel TEXT NOT NULL,
    status TEXT NOT NULL,
    -- When the timer next has work here.
    due BIGINT,
    -- 1 while a computer player is awaited.
    thinking BIGINT NOT NULL,
    format BIGINT NOT NULL,
    rules TEXT NOT NULL,
    rules_version BIGINT NOT NULL,
    desk TEXT NOT NULL,
    game TEXT NOT NULL
);
CREATE UNIQUE INDEX campaigns_live ON campaigns (channel) WHERE status <> 'ended';
CREATE INDEX campaigns_channel ON campaigns (channel, id);
CREATE INDEX campaigns_guild ON campaigns (guild, status);
CREATE INDEX campaigns_due ON campaigns (due) WHERE due IS NOT NULL;
CREATE INDEX campaigns_thinking ON campaigns (id) WHERE thinking = 1;

CREATE TABLE people (
    person TEXT PRIMARY KEY,
    -- The campaign that their DMs mean.
    campaign BIGINT,
    dms_off BIGINT NOT NULL DEFAULT 0,
    dm_channel TEXT,
    -- 1 from when a DM was refused until they have been told so.
    dm_refused BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE members (
    campaign BIGINT NOT NULL,
    number BIGINT NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Bits: 1 has or asks for a seat, 2 GM, 4 Administrator, 8 gets no DMs until they act.
    flags BIGINT NOT NULL,
    PRIMARY KEY (campaign, number)
);
CREATE INDEX members_person ON members (person);

CREATE TABLE words (
    campaign BIGINT NOT NULL,
    number BIGINT NOT NULL,
    member BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);

CREATE TABLE entries (
    campaign BIGINT NOT NULL,
    number BIGINT NOT NULL,
    turn BIGINT NOT NULL,
    salt TEXT NOT NULL,
    hash TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);
CREATE INDEX entries_turn ON entries (campaign, turn);

-- The game as it stood after so many entries: for maps, and for undo.
CREATE TABLE snapshots (
    campaign BIGINT NOT NULL,
    kind TEXT NOT NULL,
    number BIGINT NOT NULL,
    turn BIGINT NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, number)
);

-- Interactions that have acted, so that a repeat does not.
CREATE TABLE requests (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL
);

-- Posts that have not been delivered yet. Those of one address leave in order.
CREATE TABLE outbox (
    campaign BIGINT NOT NULL,
    number BIGINT NOT NULL,
    -- 'channel', 'room:N' or 'member:N'.
    address TEXT NOT NULL,
    -- The lower, the sooner.
    urgency BIGINT NOT NULL,
    queued BIGINT NOT NULL,
    -- The process that is sending it.
    holder TEXT NOT NULL DEFAULT '',
    -- The end of that process's lease, or of a wait.
    not_before BIGINT NOT NULL DEFAULT 0,
    -- How many of its parts are out.
    sent BIGINT NOT NULL DEFAULT 0,
    -- When the next part was first tried, if that may have got through.
    tried BIGINT NOT NULL DEFAULT 0,
    -- The id of the message before it, if that is known.
    follows BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0,
    -- If the bot may not post there, the earliest that a change in the guild lets it look again.
    parked BIGINT NOT NULL DEFAULT 0,
    message TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);
CREATE INDEX outbox_lane ON outbox (campaign, address, number);
CREATE INDEX outbox_held ON outbox (not_before) WHERE not_before > 0;

-- Campaigns whose rooms and roles may differ from their seats. The version goes up with each change.
CREATE TABLE room_jobs (
    campaign BIGINT PRIMARY KEY,
    guild TEXT NOT NULL,
    version BIGINT NOT NULL,
    -- The version that was last worked on.
    seen BIGINT NOT NULL DEFAULT 0,
    -- As in the outbox.
    holder TEXT NOT NULL DEFAULT '',
    not_before BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0,
    parked BIGINT NOT NULL DEFAULT 0,
    -- What the GM was last told.
    trouble TEXT NOT NULL DEFAULT ''
);
CREATE INDEX room_jobs_guild ON room_jobs (guild);

CREATE TABLE rooms (
    campaign BIGINT NOT NULL,
    room BIGINT NOT NULL,
    channel TEXT NOT NULL,
    PRIMARY KEY (campaign, room)
);
CREATE INDEX rooms_channel ON rooms (channel);
