-- The messages on Discord that are still edited in place.
CREATE TABLE live (
    -- Discord's id for it.
    message BIGINT PRIMARY KEY,
    campaign BIGINT NOT NULL,
    -- As in the outbox.
    address TEXT NOT NULL,
    name TEXT NOT NULL,
    -- 0 it is live. Else another has taken its place, and it is yet to: 1 lose its buttons,
    -- 2 lose all but its news, 3 be deleted.
    fate BIGINT NOT NULL,
    -- What it shows, as a post without people's words.
    body TEXT NOT NULL
);
CREATE INDEX live_lane ON live (campaign, address);
