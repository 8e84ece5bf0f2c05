-- When nothing makes a sound for them, as '22:00-07:00 Europe/London'. Empty for never.
ALTER TABLE people ADD COLUMN quiet_hours TEXT NOT NULL DEFAULT '';
-- When their part in a campaign last came to an end. What they type soon after is not for a practice game.
ALTER TABLE people ADD COLUMN left_war BIGINT NOT NULL DEFAULT 0;
