-- A copy of each browser's list of devices. The passkeys' public keys stay in the extension.
CREATE TABLE device (
  browser_id   TEXT NOT NULL REFERENCES browser,
  id           TEXT NOT NULL,
  name         ${name} NOT NULL${nocase},
  added_at     ${integer} NOT NULL,
  last_used_at ${integer},
  revoked      ${boolean} NOT NULL DEFAULT ${false}, -- the row stays until the extension has dropped the device
  PRIMARY KEY (browser_id, id)
)${strict};
