package dev.baton.stdio;

import dev.baton.protocol.ErrorCode;

/** How a line's trip to the relay ended. */
sealed interface ForwardResult {
  /** The relay answered it, perhaps with an error. */
  record Answered(JsonRpcLine answer) implements ForwardResult {}

  /** The relay took a notification. */
  record Taken() implements ForwardResult {}

  /** The relay could not be used, for a reason that the person has to mend. */
  record Failed(ErrorCode code, String why, boolean relayIsDown) implements ForwardResult {
    Failed(ErrorCode code, String why) {
      this(code, why, false);
    }

    Failed(String why) {
      this(ErrorCode.INTERNAL_ERROR, why);
    }

    /** A failure that ends by itself once the relay runs. */
    static Failed down(String why) {
      return new Failed(ErrorCode.INTERNAL_ERROR, why, true);
    }
  }
}
