-- Times are epoch milliseconds. Agents, browsers and identities are marked, never deleted, so that
-- pages and handoffs can always name them.

CREATE TABLE setting (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
)${strict};

CREATE TABLE workspace (
  id   ${serial_key},
  name ${name} NOT NULL UNIQUE${nocase}
)${strict};
INSERT INTO workspace (name) VALUES ('default');

CREATE TABLE agent (
  id         TEXT PRIMARY KEY,
  name       ${name} NOT NULL${nocase},
  token_hash TEXT NOT NULL UNIQUE,
  revoked    ${boolean} NOT NULL DEFAULT ${false}
${rowid})${strict};
CREATE UNIQUE INDEX agent_name ON agent (name) WHERE NOT revoked;

-- An agent's first row is its home.
CREATE TABLE role (
  position     ${position_key},
  agent_id     TEXT NOT NULL REFERENCES agent,
  workspace_id ${integer} NOT NULL REFERENCES workspace,
  role         TEXT NOT NULL,
  UNIQUE (agent_id, workspace_id)
)${strict};
CREATE INDEX role_workspace ON role (workspace_id);

CREATE TABLE pairing (
  code_hash    TEXT PRIMARY KEY,
  workspace_id ${integer} NOT NULL REFERENCES workspace,
  browser_name TEXT NOT NULL,
  expires_at   ${integer} NOT NULL,
  used         ${boolean} NOT NULL DEFAULT ${false}
)${strict};

CREATE TABLE browser (
  id           TEXT PRIMARY KEY,
  name         ${name} NOT NULL${nocase},
  workspace_id ${integer} NOT NULL REFERENCES workspace,
  secret_hash  TEXT NOT NULL,
  last_event   ${integer} NOT NULL DEFAULT 0,
  away_since   ${integer}, -- null while it is connected
  revoked      ${boolean} NOT NULL DEFAULT ${false}
${rowid})${strict};
CREATE UNIQUE INDEX browser_name ON browser (name) WHERE NOT revoked;
CREATE INDEX browser_workspace ON browser (workspace_id);

CREATE TABLE identity (
  id           TEXT PRIMARY KEY,
  name         ${name} NOT NULL${nocase},
  workspace_id ${integer} NOT NULL REFERENCES workspace,
  browser_id   TEXT REFERENCES browser, -- null until the workspace has a browser
  origins      TEXT NOT NULL, -- separated by spaces, its own first
  state        TEXT NOT NULL
${rowid})${strict};
CREATE INDEX identity_name ON identity (workspace_id, name);
CREATE INDEX identity_browser ON identity (browser_id);

-- Finds the identities that may cover a URL without reading the others.
CREATE TABLE identity_host (
  host        TEXT NOT NULL,
  identity_id TEXT NOT NULL REFERENCES identity,
  PRIMARY KEY (host, identity_id)
)${strict}${without_rowid};

-- How another process's changes reach a running relay. Triggers write it, so nothing can forget to.
CREATE TABLE access_change (
  number       ${serial_key},
  workspace_id ${integer} NOT NULL,
  browser_id   TEXT -- null for every browser of the workspace
)${strict};

CREATE TABLE page (
  id          TEXT PRIMARY KEY,
  browser_id  TEXT NOT NULL REFERENCES browser,
  agent_id    TEXT NOT NULL REFERENCES agent,
  identity_id TEXT NOT NULL REFERENCES identity,
  gone_at     ${integer}
${rowid})${strict};
CREATE INDEX page_agent ON page (agent_id) WHERE gone_at IS NULL;
CREATE INDEX page_browser ON page (browser_id) WHERE gone_at IS NULL;
CREATE INDEX page_gone ON page (gone_at) WHERE gone_at IS NOT NULL;

CREATE TABLE handoff (
  id           TEXT PRIMARY KEY,
  link_secret  TEXT NOT NULL UNIQUE,
  workspace_id ${integer} NOT NULL REFERENCES workspace,
  browser_id   TEXT NOT NULL REFERENCES browser,
  agent_id     TEXT NOT NULL REFERENCES agent,
  identity_id  TEXT NOT NULL REFERENCES identity,
  state        TEXT NOT NULL,
  url          TEXT,
  reason       TEXT,
  note         TEXT,
  page_id      TEXT,
  prepared     ${boolean} NOT NULL,
  page_lost    ${boolean} NOT NULL DEFAULT ${false},
  delivered    ${boolean} NOT NULL DEFAULT ${false},
  announced    ${boolean} NOT NULL DEFAULT ${false},
  ttl_ms       ${integer} NOT NULL,
  created_at   ${integer} NOT NULL,
  expires_at   ${integer} NOT NULL,
  opened_at    ${integer},
  ended_at     ${integer}
${rowid})${strict};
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
  size       ${integer} NOT NULL,
  link_hash  TEXT UNIQUE,
  created_at ${integer} NOT NULL
)${strict};
CREATE INDEX file_age ON file (created_at);
