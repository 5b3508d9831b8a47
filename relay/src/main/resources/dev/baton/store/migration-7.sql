-- Many workspaces have an identity at the same host, so a look-up names its workspace.
ALTER TABLE identity_host ADD COLUMN workspace_id ${integer} REFERENCES workspace;
UPDATE identity_host SET workspace_id = (SELECT workspace_id FROM identity WHERE id = identity_id);
CREATE INDEX identity_host_workspace ON identity_host (workspace_id, host);

CREATE INDEX handoff_workspace ON handoff (workspace_id) WHERE ended_at IS NULL;
CREATE INDEX pairing_expiry ON pairing (expires_at);
