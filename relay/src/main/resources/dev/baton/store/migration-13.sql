ALTER TABLE browser ADD COLUMN managed ${boolean} NOT NULL DEFAULT ${false}; -- the relay runs it
ALTER TABLE browser ADD COLUMN starts_with_all_sites ${boolean} NOT NULL DEFAULT ${false}; -- for a managed browser's new profile
ALTER TABLE browser ADD COLUMN start_failure TEXT; -- why its last start failed, until one succeeds

-- What an admin command asks the running relay to do with a managed browser.
CREATE TABLE browser_request (
  id         TEXT PRIMARY KEY,
  browser_id TEXT NOT NULL REFERENCES browser,
  action     TEXT NOT NULL, -- START or STOP
  state      TEXT NOT NULL, -- NEW, TAKEN or ANSWERED
  failure    TEXT
${rowid})${strict};
