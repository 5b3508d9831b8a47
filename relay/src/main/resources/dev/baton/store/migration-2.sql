-- A recipe's id is its own within a workspace, so that an export keeps its ids wherever it goes.
CREATE TABLE recipe (
  workspace_id ${integer} NOT NULL REFERENCES workspace,
  recipe_id    TEXT NOT NULL,
  site         TEXT NOT NULL,
  task         TEXT NOT NULL, -- the same for two recipes of which one replaces the other
  version      ${integer} NOT NULL,
  health       TEXT NOT NULL,
  failures     ${integer} NOT NULL,
  judged_at    ${integer} NOT NULL,
  PRIMARY KEY (workspace_id, recipe_id)
${rowid})${strict};
CREATE INDEX recipe_site ON recipe (workspace_id, site${and_task});

CREATE TABLE recipe_version (
  workspace_id ${integer} NOT NULL,
  recipe_id    TEXT NOT NULL,
  version      ${integer} NOT NULL,
  body         TEXT NOT NULL,
  PRIMARY KEY (workspace_id, recipe_id, version),
  FOREIGN KEY (workspace_id, recipe_id) REFERENCES recipe ON DELETE CASCADE
)${strict};

CREATE TABLE envelope (
  id           TEXT PRIMARY KEY,
  agent_id     TEXT NOT NULL REFERENCES agent,
  workspace_id ${integer} NOT NULL,
  recipe_id    TEXT NOT NULL,
  version      ${integer} NOT NULL,
  reported     ${boolean} NOT NULL DEFAULT ${false},
  created_at   ${integer} NOT NULL,
  FOREIGN KEY (workspace_id, recipe_id, version) REFERENCES recipe_version ON DELETE CASCADE
${rowid})${strict};
CREATE INDEX envelope_recipe ON envelope (workspace_id, recipe_id, version);
CREATE INDEX envelope_age ON envelope (created_at);

-- When a site was last crawled for a workspace, whatever came of it.
CREATE TABLE crawl (
  workspace_id ${integer} NOT NULL REFERENCES workspace,
  site         TEXT NOT NULL,
  start        TEXT NOT NULL, -- a hash of the URL that it began at
  reached      ${boolean} NOT NULL,
  crawled_at   ${integer} NOT NULL,
  PRIMARY KEY (workspace_id, site, start)
)${strict};
