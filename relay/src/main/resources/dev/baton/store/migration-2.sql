-- A recipe's id is its own within a workspace, so that an export keeps its ids wherever it goes.
CREATE TABLE recipe (
  workspace_id INTEGER NOT NULL REFERENCES workspace,
  recipe_id    TEXT NOT NULL,
  site         TEXT NOT NULL,
  task         TEXT NOT NULL, -- the same for two recipes of which one replaces the other
  version      INTEGER NOT NULL,
  health       TEXT NOT NULL,
  failures     INTEGER NOT NULL,
  judged_at    INTEGER NOT NULL,
  PRIMARY KEY (workspace_id, recipe_id)
) STRICT;
CREATE INDEX recipe_site ON recipe (workspace_id, site, task);

CREATE TABLE recipe_version (
  workspace_id INTEGER NOT NULL,
  recipe_id    TEXT NOT NULL,
  version      INTEGER NOT NULL,
  body         TEXT NOT NULL,
  PRIMARY KEY (workspace_id, recipe_id, version),
  FOREIGN KEY (workspace_id, recipe_id) REFERENCES recipe ON DELETE CASCADE
) STRICT;

CREATE TABLE envelope (
  id           TEXT PRIMARY KEY,
  agent_id     TEXT NOT NULL REFERENCES agent,
  workspace_id INTEGER NOT NULL,
  recipe_id    TEXT NOT NULL,
  version      INTEGER NOT NULL,
  reported     INTEGER NOT NULL DEFAULT 0,
  created_at   INTEGER NOT NULL,
  FOREIGN KEY (workspace_id, recipe_id, version) REFERENCES recipe_version ON DELETE CASCADE
) STRICT;
CREATE INDEX envelope_recipe ON envelope (workspace_id, recipe_id, version);
CREATE INDEX envelope_age ON envelope (created_at);

-- When a site was last crawled for a workspace, whatever came of it.
CREATE TABLE crawl (
  workspace_id INTEGER NOT NULL REFERENCES workspace,
  site         TEXT NOT NULL,
  start        TEXT NOT NULL, -- a hash of the URL that it began at
  reached      INTEGER NOT NULL,
  crawled_at   INTEGER NOT NULL,
  PRIMARY KEY (workspace_id, site, start)
) STRICT;
