package dev.baton.managed;

/** Why a managed browser did not start, and what the operator can do about it. */
final class StartFailure extends Exception {
  private static final long serialVersionUID = 1;

  StartFailure(String message) {
    super(message, null, false, false);
  }
}
