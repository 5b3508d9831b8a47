package dev.baton.recipe.running;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.baton.cluster.Leases;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeJson;
import dev.baton.store.Database;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The stored position of each envelope's latest run, deleted with the envelope. The column {@code
 * mended} holds the recipe if the run has repaired it.
 */
record RunPositionStore(Database database, Leases leases) {
  private record Row(
      String runId,
      @Nullable String mended,
      RunPosition.Way way,
      int next,
      @Nullable PageId pageId,
      @Nullable HandoffId handoffId,
      boolean committed,
      RunPosition.State state,
      String tabs,
      @Nullable Integer listChecksum,
      String listOutcomes) {
    RunPosition toPosition(Recipe original) {
      Recipe recipe = mended == null ? original : RecipeJson.readStored(mended);
      return new RunPosition(
          runId,
          recipe,
          way,
          next,
          pageId,
          handoffId,
          committed,
          state,
          Splitter.on(' ').omitEmptyStrings().splitToStream(tabs).map(PageId::new).toList(),
          listChecksum == null ? null : new ListProgress(listChecksum, listOutcomes));
    }
  }

  Optional<RunPosition> find(Envelope envelope) {
    return database
        .query(
            "SELECT * FROM run WHERE envelope_id = :id",
            query -> query.bind("id", envelope.id()).mapTo(Row.class).findFirst())
        .map(row -> row.toPosition(envelope.recipe()));
  }

  /** The lease that a call holds while it advances the envelope's run. */
  static String leaseOf(Envelope envelope) {
    return "run " + envelope.id();
  }

  /**
   * False, with nothing stored, if the envelope has been deleted meanwhile. Throws if the lease is
   * lost, which stops the run before its next step.
   */
  boolean put(Envelope envelope, RunPosition position) {
    return leases.whileHeld(leaseOf(envelope), () -> write(envelope, position));
  }

  private boolean write(Envelope envelope, RunPosition position) {
    ListProgress list = position.list();
    boolean isRepaired = !position.recipe().equals(envelope.recipe());
    return database.update(
"""
INSERT INTO run (envelope_id, run_id, mended, way, next, page_id, handoff_id, committed, state,
  tabs, list_checksum, list_outcomes)
SELECT id, :runId, :mended, :way, :next, :pageId, :handoffId, :committed, :state,
  :tabIds, :checksum, :outcomes
FROM envelope WHERE id = :id
ON CONFLICT (envelope_id) DO UPDATE
SET run_id = :runId, mended = :mended, way = :way, next = :next, page_id = :pageId,
  handoff_id = :handoffId, committed = :committed, state = :state, tabs = :tabIds,
  list_checksum = :checksum, list_outcomes = :outcomes
""",
            update ->
                update
                    .bindMethods(position)
                    .bind(
                        "mended",
                        isRepaired ? RecipeJson.write(position.recipe()).toString() : null)
                    .bind("tabIds", Joiner.on(' ').join(position.tabs()))
                    .bind("checksum", list == null ? null : Integer.valueOf(list.checksum()))
                    .bind("outcomes", list == null ? "" : list.outcomes())
                    .bind("id", envelope.id()))
        > 0;
  }
}
