-- The operator's sign-in links. One is deleted when it is used.
CREATE TABLE sign_in (
  code_hash  TEXT PRIMARY KEY,
  expires_at ${integer} NOT NULL
)${strict};

CREATE TABLE console_session (
  secret_hash TEXT PRIMARY KEY,
  key_hash    TEXT, -- null for a browser that runs no scripts
  expires_at  ${integer} NOT NULL
)${strict};
