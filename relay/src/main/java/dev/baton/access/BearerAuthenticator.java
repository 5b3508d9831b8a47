package dev.baton.access;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who may use {@code /mcp} and upload files for its tools, and where anyone else learns how to ask.
 */
public interface BearerAuthenticator {
  /** The agent whose token an {@code Authorization} header bears. */
  Optional<Agent> authenticate(@Nullable String authorization);

  /** The URL of the resource's metadata, for a client that named this {@code Host}. */
  String metadataUrl(String host);
}
