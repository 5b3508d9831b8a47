package dev.baton.oauth;

import com.google.common.base.Ascii;
import com.nimbusds.oauth2.sdk.ErrorObject;

/** An OAuth error to send to the client. Its message may also be shown to the operator. */
final class OAuthException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int MAX_LENGTH = 300;

  final String code;

  OAuthException(String code, String description) {
    super(Ascii.truncate(description, MAX_LENGTH, "..."), null, false, false);
    this.code = code;
  }

  /**
   * Wraps a parse failure of the OAuth library, which throws both checked and unchecked exceptions.
   */
  static OAuthException malformedRequest(Exception cause) {
    return new OAuthException("invalid_request", "Malformed request: " + cause.getMessage());
  }

  int status() {
    return switch (code) {
      case "invalid_client" -> 401;
      case "temporarily_unavailable" -> 429;
      default -> 400;
    };
  }

  ErrorObject error() {
    return new ErrorObject(code, ErrorObject.removeIllegalChars(getMessage()));
  }
}
