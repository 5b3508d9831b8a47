CREATE TRIGGER device_revoked AFTER UPDATE OF revoked ON device
BEGIN
  INSERT INTO access_change (workspace_id, browser_id) SELECT workspace_id, id FROM browser WHERE id = NEW.browser_id;
END;
