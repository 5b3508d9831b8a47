package dev.baton.access;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Authenticates agents' requests to {@code /mcp} and their file uploads. */
public interface BearerAuthenticator {
  /** The agent whose token an {@code Authorization} header carries. */
  Optional<Agent> authenticate(@Nullable String authorization);

  /** The URL of the OAuth resource metadata, for a client that sent this {@code Host}. */
  String metadataUrl(String host);
}
