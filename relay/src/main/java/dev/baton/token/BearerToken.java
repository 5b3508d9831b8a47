package dev.baton.token;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Extracts the bearer token from an {@code Authorization} header. */
public final class BearerToken {
  private static final String SCHEME = "Bearer ";

  private BearerToken() {}

  /** Empty for no header, or one of another scheme. */
  public static Optional<String> parse(@Nullable String authorization) {
    return Optional.ofNullable(authorization)
        .filter(header -> header.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
        .map(header -> header.substring(SCHEME.length()).strip());
  }
}
