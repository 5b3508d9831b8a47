-- Names are copied, not referred to, so that an entry says what was true when it was written.
CREATE TABLE audit (
  number       ${serial_key},
  at           ${integer} NOT NULL,
  actor_kind   TEXT NOT NULL,
  actor        TEXT NOT NULL,
  actor_id     TEXT,
  action       TEXT NOT NULL,
  agent        ${name}${nocase},
  workspace_id ${integer},
  subject      TEXT,
  origin       TEXT,
  outcome      TEXT NOT NULL,
  duration_ms  ${integer},
  times        ${integer} NOT NULL
)${strict};
CREATE INDEX audit_age ON audit (at);

ALTER TABLE browser ADD COLUMN extension_version TEXT; -- as of its last hello
