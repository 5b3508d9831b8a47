-- The running relays. A number is never used again, so it fences off a relay that has been removed:
-- what that relay writes no longer matches a row.
CREATE TABLE relay (
  number     ${serial_key},
  url        TEXT NOT NULL, -- where the other relays reach it
  secret     TEXT NOT NULL, -- what they must send
  folder     TEXT NOT NULL, -- the id of its data folder
  serving    ${boolean} NOT NULL DEFAULT ${false}, -- false while it starts or stops
  renewed_at ${integer} NOT NULL -- on the database's clock
)${strict};

-- Work that only one relay may do at a time.
CREATE TABLE lease (
  name  TEXT PRIMARY KEY,
  relay ${integer} NOT NULL REFERENCES relay ON DELETE CASCADE
)${strict};

ALTER TABLE browser ADD COLUMN relay ${integer} REFERENCES relay ON DELETE SET NULL; -- has its socket
ALTER TABLE browser ADD COLUMN lost_relay ${boolean} NOT NULL DEFAULT ${false}; -- offline because its relay ended
ALTER TABLE browser ADD COLUMN paused ${boolean} NOT NULL DEFAULT ${false}; -- while it is connected
ALTER TABLE browser ADD COLUMN supports_devices ${boolean} NOT NULL DEFAULT ${false}; -- as of its last hello
ALTER TABLE browser ADD COLUMN folder TEXT; -- the data folder that has a managed browser's profile
CREATE INDEX browser_relay ON browser (relay) WHERE relay IS NOT NULL;
CREATE INDEX browser_lost_relay ON browser (away_since) WHERE lost_relay;

ALTER TABLE file ADD COLUMN folder TEXT NOT NULL DEFAULT ''; -- the data folder that has its content

ALTER TABLE audit ADD COLUMN batch ${integer}; -- shows whether a write that lost its answer was stored

-- An entry that was stored with its change, until a batch takes it into the trail in its order.
CREATE TABLE pending_audit (
  id    ${serial_key},
  at    ${integer} NOT NULL,
  event TEXT NOT NULL -- as JSON
)${strict};
