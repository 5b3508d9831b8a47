-- The lock makes changes commit in the order of their numbers, so that a reader skips none. The
-- triggers are deferred, so that it is the last lock that a transaction takes.
CREATE FUNCTION add_access_change(workspace BIGINT, browser TEXT) RETURNS void LANGUAGE sql AS $$
  SELECT pg_advisory_xact_lock(hashtextextended('access_change', 0));
  INSERT INTO access_change (workspace_id, browser_id) VALUES (workspace, browser);
  NOTIFY baton, 'ACCESS_CHANGED';
$$;

CREATE FUNCTION role_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN PERFORM add_access_change(coalesce(NEW.workspace_id, OLD.workspace_id), NULL); RETURN NULL; END $$;
CREATE CONSTRAINT TRIGGER role_changed AFTER INSERT OR UPDATE OR DELETE ON role
INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION role_changed();

CREATE FUNCTION identity_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN PERFORM add_access_change(NEW.workspace_id, NEW.browser_id); RETURN NULL; END $$;
CREATE CONSTRAINT TRIGGER identity_changed AFTER INSERT OR UPDATE ON identity
INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION identity_changed();

CREATE FUNCTION browser_revoked() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN PERFORM add_access_change(NEW.workspace_id, NEW.id); RETURN NULL; END $$;
CREATE CONSTRAINT TRIGGER browser_revoked AFTER UPDATE OF revoked ON browser
INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION browser_revoked();
