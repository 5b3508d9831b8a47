package dev.baton.console;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Funnels;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.Striped;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Wire;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;

/**
 * Runs a form's action once, however often the form is submitted. A browser discards the first
 * response when it resubmits, so a repeat gets the same redirect. A refused form can be retried.
 */
final class FormSubmissions {
  /** The hidden field that holds {@link PageLayout#renderId}. */
  private static final String RENDER_ID_FIELD = "once";

  /** A redirect can carry a token or a code, so it is replayed only for this long. */
  private static final Duration REPLAY_TTL = Duration.ofMinutes(1);

  private static final int MAX_ENTRIES = 10_000;
  private static final int LOCKS = 64;

  private record Submission(HashCode content, OperatorRequest.Redirect redirect) {}

  private final Striped<Lock> locks = Striped.lock(LOCKS);
  private final Cache<HashCode, Boolean> completed =
      CacheBuilder.newBuilder().maximumSize(MAX_ENTRIES).build();

  /**
   * Keyed by render id. Only the latest redirect is replayed, since a later form may have made an
   * earlier result untrue.
   */
  private final Cache<String, Submission> latest =
      CacheBuilder.newBuilder().maximumSize(MAX_ENTRIES).expireAfterWrite(REPLAY_TTL).build();

  void handle(OperatorRequest request, Consumer<OperatorRequest> action) {
    String renderId = request.field(RENDER_ID_FIELD);
    if (renderId.isEmpty()) {
      action.accept(request);
      return;
    }
    HashCode content = hashOf(request.context());
    Lock lock = locks.get(renderId);
    lock.lock();
    try {
      Submission earlier = latest.getIfPresent(renderId);
      if (earlier != null && earlier.content.equals(content)) {
        request.sendRedirect(earlier.redirect);
      } else if (completed.getIfPresent(content) != null) {
        request.refuse(
            FailureException.invalid(
                "That form was sent before, so nothing was changed now. To do it again, use this page."));
      } else {
        action.accept(request);
        OperatorRequest.Redirect redirect = request.sentRedirect().orElse(null);
        if (redirect != null && !(redirect.notice() instanceof Notice.Problem)) {
          completed.put(content, true);
          latest.put(renderId, new Submission(content, redirect));
        }
      }
    } finally {
      lock.unlock();
    }
  }

  /** Hashes the path, the files and the fields, which include the CSRF token and the render id. */
  private static HashCode hashOf(Context context) {
    Hasher hasher = Hashing.sha256().newHasher();
    hasher.putUnencodedChars(
        Wire.encode(List.of(context.path(), new TreeMap<>(context.formParamMap()))));
    for (UploadedFile file : context.uploadedFiles()) {
      try (InputStream bytes = file.content()) {
        bytes.transferTo(Funnels.asOutputStream(hasher));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return hasher.hash();
  }
}
