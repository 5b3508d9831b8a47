package dev.baton.protocol;

import java.util.Optional;

/** The handoff's state machine. Both ends run this one table. */
public enum HandoffState {
  PREPARED,
  WAITING,
  OPENED,
  DONE,
  DECLINED,
  CLOSED,
  EXPIRED,
  CANCELLED;

  /** Whether the handoff is over. No move leaves such a state. */
  public boolean ended() {
    return this != PREPARED && this != WAITING && this != OPENED;
  }

  /** The state that {@code move} leads to, or empty if it is not allowed in this state. */
  public Optional<HandoffState> after(HandoffMove move) {
    if (ended()) {
      return Optional.empty();
    }
    return switch (move) {
      case ASK -> when(this == PREPARED, WAITING);
      case OPEN -> when(this != OPENED, OPENED);
      case DONE -> when(this == OPENED, DONE);
      case DECLINE -> when(this == OPENED, DECLINED);
      case LEAVE -> when(this == OPENED, WAITING);
      case CLOSE -> when(this != OPENED, CLOSED);
      case EXPIRE -> when(this != OPENED, EXPIRED);
      case LOSE -> Optional.of(WAITING);
      case CANCEL -> Optional.of(CANCELLED);
      case AMEND -> Optional.of(this);
    };
  }

  private static Optional<HandoffState> when(boolean possible, HandoffState next) {
    return possible ? Optional.of(next) : Optional.empty();
  }
}
