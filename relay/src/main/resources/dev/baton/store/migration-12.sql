ALTER TABLE recipe_version ADD COLUMN saved_by TEXT; -- the agent that saved it, or the version that it repairs

ALTER TABLE run ADD COLUMN tabs TEXT NOT NULL DEFAULT ''; -- the pages that its steps opened, with spaces between
ALTER TABLE run ADD COLUMN list_checksum ${integer}; -- null unless it is one row of an inputs_list
ALTER TABLE run ADD COLUMN list_outcomes TEXT NOT NULL DEFAULT ''; -- a letter for each earlier row
