-- A copy of each browser's list of devices. The passkeys' public keys stay in the extension.
CREATE TABLE device (
  browser_id   TEXT NOT NULL REFERENCES browser,
  id           TEXT NOT NULL,
  name         TEXT NOT NULL COLLATE NOCASE,
  added_at     INTEGER NOT NULL,
  last_used_at INTEGER,
  revoked      INTEGER NOT NULL DEFAULT 0, -- the row stays until the extension has dropped the device
  PRIMARY KEY (browser_id, id)
) STRICT;
CREATE TRIGGER device_revoked AFTER UPDATE OF revoked ON device
BEGIN
  INSERT INTO access_change (workspace_id, browser_id) SELECT workspace_id, id FROM browser WHERE id = NEW.browser_id;
END;
