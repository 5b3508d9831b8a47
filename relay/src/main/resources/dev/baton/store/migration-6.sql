-- Clients that registered themselves. One that is known by its metadata document has no row.
CREATE TABLE oauth_client (
  position      ${position_key},
  id            TEXT NOT NULL UNIQUE,
  name          TEXT NOT NULL,
  redirect_uris TEXT NOT NULL, -- separated by spaces
  secret_hash   TEXT,          -- null for a public client
  registered_at ${integer} NOT NULL
)${strict};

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
  code_used      ${boolean} NOT NULL DEFAULT ${false},
  approved_at    ${integer} NOT NULL
)${strict};
CREATE INDEX oauth_approval_client ON oauth_approval (client_id);

CREATE TABLE oauth_token (
  position    ${position_key},
  hash        TEXT NOT NULL UNIQUE,
  approval_id TEXT NOT NULL REFERENCES oauth_approval,
  kind        TEXT NOT NULL, -- ACCESS, REFRESH, or ROTATED for a refresh token that has been used
  expires_at  ${integer} NOT NULL
)${strict};
CREATE INDEX oauth_token_approval ON oauth_token (approval_id, kind);
