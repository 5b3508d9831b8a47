package dev.baton.recipe.outcomes;

import dev.baton.recipe.EnvelopeId;
import dev.baton.store.Database;
import java.util.Optional;

/** Stores how each envelope's latest run ended, in the table {@code sighting}. */
record VerdictStore(Database database) {
  /** Stores nothing if the envelope has been deleted meanwhile. */
  void put(EnvelopeId id, Verdict verdict) {
    database.update(
"""
INSERT INTO sighting (envelope_id, verdict) SELECT id, :verdict FROM envelope WHERE id = :id
ON CONFLICT (envelope_id) DO UPDATE SET verdict = :verdict
""",
        update -> update.bind("id", id).bind("verdict", verdict));
  }

  Optional<Verdict> find(EnvelopeId id) {
    return database.query(
        "SELECT verdict FROM sighting WHERE envelope_id = :id",
        query -> query.bind("id", id).mapTo(Verdict.class).findFirst());
  }
}
