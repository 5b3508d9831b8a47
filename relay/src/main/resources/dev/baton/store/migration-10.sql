-- What changed, where an action's name does not say: a role, a step or the counts of an import.
ALTER TABLE audit ADD COLUMN detail TEXT;

-- The set-up's last two steps belong to an agent and a browser, and open again when those are revoked.
ALTER TABLE agent ADD COLUMN has_connected ${boolean} NOT NULL DEFAULT ${false};
ALTER TABLE browser ADD COLUMN has_practised ${boolean} NOT NULL DEFAULT ${false};
UPDATE agent SET has_connected = TRUE WHERE EXISTS (SELECT 1 FROM setting WHERE name = 'client_connected');
UPDATE browser SET has_practised = TRUE WHERE EXISTS (SELECT 1 FROM setting WHERE name = 'practice_done');
