package dev.baton.stdio;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The results that the bridge returns by itself while the relay is down. Many clients permanently
 * give up on a server that fails one of their startup requests. {@code scripts/generate} records
 * the results from this version's relay.
 */
final class OfflineResults {
  private static final Supplier<JsonNode> RECORDED = Suppliers.memoize(OfflineResults::load);

  private final String version;

  OfflineResults(String version) {
    this.version = version;
  }

  /** Empty for a request that needs the relay. */
  Optional<JsonNode> of(JsonNode request) {
    String method = request.path("method").asText();
    String revision = JsonRpcLine.revisionOf(request);
    boolean hasHandshake = revision.isEmpty() || method.equals("initialize");
    JsonNode recorded = RECORDED.get().path(hasHandshake ? "handshake" : revision).path(method);
    if (!(recorded.deepCopy() instanceof ObjectNode result)) {
      return Optional.empty();
    }
    result.findParents("version").forEach(server -> ((ObjectNode) server).put("version", version));
    if (method.equals("tools/list")) {
      result.set("tools", RECORDED.get().get("tools"));
    }
    JsonNode wanted = request.at("/params/protocolVersion");
    if (method.equals("initialize")
        && RECORDED.get().path("handshakeRevisions").valueStream().anyMatch(wanted::equals)) {
      result.set("protocolVersion", wanted);
    }
    return Optional.of(result);
  }

  private static JsonNode load() {
    try (InputStream in =
        Resources.getResource(OfflineResults.class, "offline-results.json").openStream()) {
      return new ObjectMapper().readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
