-- Clients that registered themselves. One that is known by its metadata document has no row.
CREATE TABLE oauth_client (
  position      INTEGER PRIMARY KEY,
  id            TEXT NOT NULL UNIQUE,
  name          TEXT NOT NULL,
  redirect_uris TEXT NOT NULL, -- separated by spaces
  secret_hash   TEXT,          -- null for a public client
  registered_at INTEGER NOT NULL
) STRICT;

-- The operator let a client act as an agent. The code stays, so that its second use is recognised.
CREATE TABLE oauth_approval (
  id             TEXT PRIMARY KEY,
  client_id      TEXT NOT NULL,
  client_name    TEXT NOT NULL,
  agent_id       TEXT NOT NULL REFERENCES agent,
  audience       TEXT NOT NULL,
  redirect_uri   TEXT NOT NULL,
  code_hash      TEXT NOT NULL UNIQUE,
  code_challenge TEXT NOT NULL,
  code_used      INTEGER NOT NULL DEFAULT 0,
  approved_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX oauth_approval_client ON oauth_approval (client_id);

CREATE TABLE oauth_token (
  position    INTEGER PRIMARY KEY,
  hash        TEXT NOT NULL UNIQUE,
  approval_id TEXT NOT NULL REFERENCES oauth_approval,
  kind        TEXT NOT NULL, -- ACCESS, REFRESH, or ROTATED for a refresh token that has been used
  expires_at  INTEGER NOT NULL
) STRICT;
CREATE INDEX oauth_token_approval ON oauth_token (approval_id, kind);
