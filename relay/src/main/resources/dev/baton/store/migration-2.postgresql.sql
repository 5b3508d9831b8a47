-- A task can be too long for an ordinary index.
CREATE INDEX recipe_task ON recipe USING hash (task);
