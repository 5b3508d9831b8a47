package dev.baton.failure;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import dev.baton.store.StoreException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries a {@link Failure} to the tool, route or command that reports it. */
public final class FailureException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(FailureException.class);

  private final transient Failure failure;

  public FailureException(Failure failure) {
    super(failure.message(), null, false, false);
    this.failure = failure;
  }

  public FailureException(ErrorCode code, String message) {
    this(Failure.of(code, message));
  }

  public static FailureException invalid(String message) {
    return new FailureException(ErrorCode.INVALID_ARGUMENT, message);
  }

  /**
   * The failure that caused {@code thrown}. An unexpected exception is logged and becomes a generic
   * {@code internal_error}.
   */
  public static Failure failureOf(Throwable thrown) {
    Throwable root = Throwables.getRootCause(thrown);
    if (root instanceof FailureException known) {
      return known.failure;
    }
    Optional<StoreException.Fault> fault = StoreException.Fault.findIn(thrown);
    if (fault.isPresent()) {
      return Failure.of(ErrorCode.INTERNAL_ERROR, fault.get().message);
    }
    // Exception messages can quote user input, so only the database's, which never do, are logged.
    String what = root instanceof SQLException ? root.toString() : root.getClass().getName();
    LOG.error(
        "{}{}",
        what,
        Arrays.stream(root.getStackTrace()).map(frame -> "\n\tat " + frame).collect(joining()));
    return Failure.of(
        ErrorCode.INTERNAL_ERROR,
        "The relay failed; its log says where. Tell the person if it happens again.");
  }

  public Failure failure() {
    return failure;
  }

  /** Whether {@code error} is, or wraps, a failure with this code. */
  public static boolean is(Throwable error, ErrorCode code) {
    return Throwables.getRootCause(error) instanceof FailureException known
        && known.failure().code() == code;
  }
}
