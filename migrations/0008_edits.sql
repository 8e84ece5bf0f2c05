-- The ids of their last few DMs that changed nothing, each with the campaign and turn that it reached. An edit may correct one.
ALTER TABLE people ADD COLUMN untaken TEXT NOT NULL DEFAULT '';
