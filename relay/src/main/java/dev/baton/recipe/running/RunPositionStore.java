package dev.baton.recipe.running;

import dev.baton.recipe.Envelope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeJson;
import dev.baton.store.Database;
import java.util.Optional;
import org.jdbi.v3.core.mapper.ColumnMapper;

/** The stored position of each envelope's latest run. It is deleted with the envelope. */
record RunPositionStore(Database database) {
  Optional<RunPosition> find(Envelope envelope) {
    ColumnMapper<Recipe> mendedOrOriginal =
        (row, column, context) -> {
          String mended = row.getString(column);
          return mended == null ? envelope.recipe() : RecipeJson.readStored(mended);
        };
    return database.query(
        "SELECT *, mended AS recipe FROM run WHERE envelope_id = :id",
        query ->
            query
                .bind("id", envelope.id())
                .registerColumnMapper(Recipe.class, mendedOrOriginal)
                .mapTo(RunPosition.class)
                .findFirst());
  }

  /** False, with nothing stored, if the envelope has been deleted meanwhile. */
  boolean put(Envelope envelope, RunPosition position) {
    boolean isMended = !position.recipe().equals(envelope.recipe());
    return database.update(
"""
INSERT INTO run (envelope_id, run_id, mended, way, next, page_id, handoff_id, committed, state)
SELECT id, :runId, :mended, :way, :next, :pageId, :handoffId, :committed, :state
FROM envelope WHERE id = :id
ON CONFLICT (envelope_id) DO UPDATE
SET run_id = :runId, mended = :mended, way = :way, next = :next, page_id = :pageId,
  handoff_id = :handoffId, committed = :committed, state = :state
""",
            update ->
                update
                    .bindMethods(position)
                    .bind(
                        "mended", isMended ? RecipeJson.write(position.recipe()).toString() : null)
                    .bind("id", envelope.id()))
        > 0;
  }
}
