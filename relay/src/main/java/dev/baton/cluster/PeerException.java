package dev.baton.cluster;

import com.google.common.base.Throwables;

/** A request to another relay got no answer. */
public final class PeerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean mayHaveRun;

  private PeerException(boolean mayHaveRun) {
    super(null, null, false, false);
    this.mayHaveRun = mayHaveRun;
  }

  /** The request is safe to send elsewhere. A handler throws this to decline one. */
  public static PeerException notRun() {
    return new PeerException(false);
  }

  static PeerException lost() {
    return new PeerException(true);
  }

  public static boolean isNotRun(Throwable error) {
    return Throwables.getRootCause(error) instanceof PeerException peer && !peer.mayHaveRun;
  }

  /** Whether the other relay may have acted on the request. */
  public static boolean isLost(Throwable error) {
    return Throwables.getRootCause(error) instanceof PeerException peer && peer.mayHaveRun;
  }
}
