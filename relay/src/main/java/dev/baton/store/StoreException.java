package dev.baton.store;

import org.jspecify.annotations.Nullable;

/** The data folder cannot be used. The message is for the operator. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
