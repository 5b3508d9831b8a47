package dev.baton.recipe.asking;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.recipe.RecipeSite;
import dev.baton.time.Scheduler;
import java.time.Duration;

/** Remembers which agents were told to retry, so that a retry is not postponed again. */
final class RetryTracker {
  /** Allows for a client whose timer runs a little fast. */
  private static final Duration EARLY_TOLERANCE = Duration.ofMillis(500);

  private static final Duration LATE_TOLERANCE = Duration.ofMinutes(2);

  private record Asker(AgentId agentId, RecipeSite site) {
    static Asker of(Question question) {
      return new Asker(question.agentId(), question.site().site());
    }
  }

  private final Scheduler scheduler;
  private final Cache<Asker, Long> retryTimes =
      CacheBuilder.newBuilder().maximumSize(10_000).build();

  RetryTracker(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  Answer.Outage postpone(Question question, ErrorCode code, String reason, Duration wait) {
    retryTimes.put(Asker.of(question), scheduler.now() + wait.toMillis());
    return new Answer.Outage(code, reason, wait.toSeconds());
  }

  boolean isRetry(Question question) {
    Long time = retryTimes.getIfPresent(Asker.of(question));
    long now = scheduler.now();
    return time != null
        && now >= time - EARLY_TOLERANCE.toMillis()
        && now <= time + LATE_TOLERANCE.toMillis();
  }
}
