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
 * Makes a form act once, however often it is sent. A browser drops the first answer when it sends a
 * form again, so the repeat gets that same answer. A form that was refused can be sent again.
 */
final class FormSubmissions {
  /** Each page gives its forms a value of its own in this field. */
  private static final String FIELD = "once";

  /** An answer can hold a token or a code, so it is repeated only for this long. */
  private static final Duration ANSWER_KEPT = Duration.ofMinutes(1);

  private static final int MOST = 10_000;
  private static final int LOCKS = 64;

  private record Latest(HashCode content, OperatorRequest.Answer answer) {}

  private final Striped<Lock> locks = Striped.lock(LOCKS);
  private final Cache<HashCode, Boolean> acted =
      CacheBuilder.newBuilder().maximumSize(MOST).build();

  /** By page. An earlier answer may no longer be true, once the page has sent another form. */
  private final Cache<String, Latest> latest =
      CacheBuilder.newBuilder().maximumSize(MOST).expireAfterWrite(ANSWER_KEPT).build();

  void handle(OperatorRequest request, Consumer<OperatorRequest> action) {
    String page = request.field(FIELD);
    if (page.isEmpty()) {
      action.accept(request);
      return;
    }
    HashCode content = contentOf(request.context());
    Lock lock = locks.get(page);
    lock.lock();
    try {
      Latest earlier = latest.getIfPresent(page);
      if (earlier != null && earlier.content.equals(content)) {
        request.answerWith(earlier.answer);
      } else if (acted.getIfPresent(content) != null) {
        request.refuse(
            FailureException.invalid(
                "That form was sent before, so nothing was changed now. To do it again, use this page."));
      } else {
        action.accept(request);
        OperatorRequest.Answer answer = request.answer().orElse(null);
        if (answer != null && !(answer.notice() instanceof Notice.Problem)) {
          acted.put(content, true);
          latest.put(page, new Latest(content, answer));
        }
      }
    } finally {
      lock.unlock();
    }
  }

  /** The fields include the session's form token, and the page's own value. */
  private static HashCode contentOf(Context context) {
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
