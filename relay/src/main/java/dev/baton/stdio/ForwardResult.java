package dev.baton.stdio;

import dev.baton.protocol.ErrorCode;

/** How a line's trip to the relay ended. */
sealed interface ForwardResult {
  /** The relay answered it, perhaps with an error. */
  record Answered(JsonRpcLine response) implements ForwardResult {}

  /** The relay took a notification. */
  record Accepted() implements ForwardResult {}

  /** The relay could not be used, for a reason that the person has to mend. */
  record Failed(ErrorCode code, String message, boolean relayIsDown) implements ForwardResult {
    Failed(ErrorCode code, String message) {
      this(code, message, false);
    }

    Failed(String message) {
      this(ErrorCode.INTERNAL_ERROR, message);
    }

    /** A failure that ends by itself once the relay runs. */
    static Failed down(String why) {
      return new Failed(ErrorCode.INTERNAL_ERROR, why, true);
    }
  }
}
