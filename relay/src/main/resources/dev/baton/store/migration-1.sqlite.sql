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
