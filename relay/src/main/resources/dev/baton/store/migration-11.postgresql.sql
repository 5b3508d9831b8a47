CREATE FUNCTION device_revoked() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN PERFORM add_access_change(workspace_id, id) FROM browser WHERE id = NEW.browser_id; RETURN NULL; END $$;
CREATE CONSTRAINT TRIGGER device_revoked AFTER UPDATE OF revoked ON device
INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION device_revoked();
