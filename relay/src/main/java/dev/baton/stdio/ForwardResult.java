package dev.baton.stdio;

import dev.baton.protocol.ErrorCode;

/** The result of forwarding one line to the relay. */
sealed interface ForwardResult {
  /** The relay sent a response, which may be an error. */
  record Answered(JsonRpcLine response) implements ForwardResult {}

  /** The relay accepted a notification. */
  record Accepted() implements ForwardResult {}

  /** The relay could not be used; {@code message} tells the person what to fix. */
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
