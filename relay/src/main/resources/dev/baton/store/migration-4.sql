-- Names are copied, not referred to, so that an entry says what was true when it was written.
CREATE TABLE audit (
  number       INTEGER PRIMARY KEY AUTOINCREMENT,
  at           INTEGER NOT NULL,
  actor_kind   TEXT NOT NULL,
  actor        TEXT NOT NULL,
  actor_id     TEXT,
  action       TEXT NOT NULL,
  agent        TEXT COLLATE NOCASE,
  workspace_id INTEGER,
  subject      TEXT,
  origin       TEXT,
  outcome      TEXT NOT NULL,
  duration_ms  INTEGER,
  times        INTEGER NOT NULL
) STRICT;
CREATE INDEX audit_age ON audit (at);

ALTER TABLE browser ADD COLUMN extension_version TEXT; -- as of its last hello
