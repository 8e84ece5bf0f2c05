-- 1 once they have used the bot. Nobody else is sent a DM.
ALTER TABLE people ADD COLUMN used BIGINT NOT NULL DEFAULT 0;
-- How many DMs in a row Discord has refused.
ALTER TABLE people ADD COLUMN dm_failures BIGINT NOT NULL DEFAULT 0;
-- Unless it is 0, they are sent no DM until they use the bot at or after this time.
ALTER TABLE people ADD COLUMN dm_held BIGINT NOT NULL DEFAULT 0;

-- Older rows do not say who has played and who was only named by a GM, so all count but those whom an import named.
UPDATE people SET used = 1;
INSERT INTO people (person, used)
SELECT DISTINCT person, 1 FROM members WHERE (flags & 8) = 0 AND person NOT IN (SELECT person FROM people);

CREATE INDEX outbox_parked ON outbox (campaign) WHERE parked > 0;
