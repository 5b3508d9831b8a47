-- Times are epoch milliseconds. Agents, browsers and identities are marked, never deleted, so that
-- pages and handoffs can always name them.

CREATE TABLE setting (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

CREATE TABLE workspace (
  id   INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE
) STRICT;
INSERT INTO workspace (id, name) VALUES (1, 'default');

CREATE TABLE agent (
  id         TEXT PRIMARY KEY,
  name       TEXT NOT NULL COLLATE NOCASE,
  token_hash TEXT NOT NULL UNIQUE,
  revoked    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX agent_name ON agent (name) WHERE NOT revoked;

-- An agent's first row is its home.
CREATE TABLE role (
  position     INTEGER PRIMARY KEY,
  agent_id     TEXT NOT NULL REFERENCES agent,
  workspace_id INTEGER NOT NULL REFERENCES workspace,
  role         TEXT NOT NULL,
  UNIQUE (agent_id, workspace_id)
) STRICT;
CREATE INDEX role_workspace ON role (workspace_id);

CREATE TABLE pairing (
  code_hash    TEXT PRIMARY KEY,
  workspace_id INTEGER NOT NULL REFERENCES workspace,
  browser_name TEXT NOT NULL,
  expires_at   INTEGER NOT NULL,
  used         INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE browser (
  id           TEXT PRIMARY KEY,
  name         TEXT NOT NULL COLLATE NOCASE,
  workspace_id INTEGER NOT NULL REFERENCES workspace,
  secret_hash  TEXT NOT NULL,
  last_event   INTEGER NOT NULL DEFAULT 0,
  away_since   INTEGER, -- null while it is connected
  revoked      INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX browser_name ON browser (name) WHERE NOT revoked;
CREATE INDEX browser_workspace ON browser (workspace_id);

CREATE TABLE identity (
  id           TEXT PRIMARY KEY,
  name         TEXT NOT NULL COLLATE NOCASE,
  workspace_id INTEGER NOT NULL REFERENCES workspace,
  browser_id   TEXT REFERENCES browser, -- null until the workspace has a browser
  origins      TEXT NOT NULL, -- separated by spaces, its own first
  state        TEXT NOT NULL
) STRICT;
CREATE INDEX identity_name ON identity (workspace_id, name);
CREATE INDEX identity_browser ON identity (browser_id);

-- Finds the identities that may cover a URL without reading the others.
CREATE TABLE identity_host (
  host        TEXT NOT NULL,
  identity_id TEXT NOT NULL REFERENCES identity,
  PRIMARY KEY (host, identity_id)
) STRICT, WITHOUT ROWID;

-- How another process's changes reach a running relay. Triggers write it, so nothing can forget to.
CREATE TABLE access_change (
  number       INTEGER PRIMARY KEY AUTOINCREMENT,
  workspace_id INTEGER NOT NULL,
  browser_id   TEXT -- null for every browser of the workspace
) STRICT;
CREATE TRIGGER role_added AFTER INSERT ON role
BEGIN INSERT INTO access_change (workspace_id) VALUES (NEW.workspace_id); END;
CREATE TRIGGER role_changed AFTER UPDATE ON role
BEGIN INSERT INTO access_change (workspace_id) VALUES (NEW.workspace_id); END;
CREATE TRIGGER role_removed AFTER DELETE ON role
BEGIN INSERT INTO access_change (workspace_id) VALUES (OLD.workspace_id); END;
CREATE TRIGGER identity_added AFTER INSERT ON identity
BEGIN INSERT INTO access_change (workspace_id, browser_id) VALUES (NEW.workspace_id, NEW.browser_id); END;
CREATE TRIGGER identity_changed AFTER UPDATE ON identity
BEGIN INSERT INTO access_change (workspace_id, browser_id) VALUES (NEW.workspace_id, NEW.browser_id); END;
CREATE TRIGGER browser_revoked AFTER UPDATE OF revoked ON browser
BEGIN INSERT INTO access_change (workspace_id, browser_id) VALUES (NEW.workspace_id, NEW.id); END;

CREATE TABLE page (
  id          TEXT PRIMARY KEY,
  browser_id  TEXT NOT NULL REFERENCES browser,
  agent_id    TEXT NOT NULL REFERENCES agent,
  identity_id TEXT NOT NULL REFERENCES identity,
  gone_at     INTEGER
) STRICT;
CREATE INDEX page_agent ON page (agent_id) WHERE gone_at IS NULL;
CREATE INDEX page_browser ON page (browser_id) WHERE gone_at IS NULL;
CREATE INDEX page_gone ON page (gone_at) WHERE gone_at IS NOT NULL;

CREATE TABLE handoff (
  id           TEXT PRIMARY KEY,
  link_secret  TEXT NOT NULL UNIQUE,
  workspace_id INTEGER NOT NULL REFERENCES workspace,
  browser_id   TEXT NOT NULL REFERENCES browser,
  agent_id     TEXT NOT NULL REFERENCES agent,
  identity_id  TEXT NOT NULL REFERENCES identity,
  state        TEXT NOT NULL,
  url          TEXT,
  reason       TEXT,
  note         TEXT,
  page_id      TEXT,
  prepared     INTEGER NOT NULL,
  page_lost    INTEGER NOT NULL DEFAULT 0,
  delivered    INTEGER NOT NULL DEFAULT 0,
  announced    INTEGER NOT NULL DEFAULT 0,
  ttl_ms       INTEGER NOT NULL,
  created_at   INTEGER NOT NULL,
  expires_at   INTEGER NOT NULL,
  opened_at    INTEGER,
  ended_at     INTEGER
) STRICT;
CREATE UNIQUE INDEX handoff_unfinished ON handoff (identity_id, agent_id) WHERE ended_at IS NULL;
CREATE INDEX handoff_agent ON handoff (agent_id) WHERE ended_at IS NULL;
CREATE INDEX handoff_browser ON handoff (browser_id) WHERE ended_at IS NULL;
CREATE INDEX handoff_expiry ON handoff (expires_at) WHERE ended_at IS NULL;
CREATE INDEX handoff_rate ON handoff (browser_id, created_at);
CREATE INDEX handoff_ended ON handoff (ended_at) WHERE ended_at IS NOT NULL;

CREATE TABLE file (
  id         TEXT PRIMARY KEY,
  agent_id   TEXT NOT NULL REFERENCES agent,
  name       TEXT NOT NULL,
  media_type TEXT NOT NULL,
  size       INTEGER NOT NULL,
  link_hash  TEXT UNIQUE,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX file_age ON file (created_at);
