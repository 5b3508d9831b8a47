package dev.baton.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.CountingInputStream;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLHandshakeException;

/**
 * Lists and calls a relay's tools, one request at a time. The relay needs no handshake. It does not
 * use {@link RelayClient}, whose HTTP client sets up TLS for any address, and delays the JVM's exit
 * by 0.3 s.
 */
public record ToolClient(RelayEndpoint relay) {
  /** Each tool as MCP describes it, by name and in the relay's order. */
  public Map<String, JsonNode> tools() {
    var tools = new LinkedHashMap<String, JsonNode>();
    send(request("tools/list"))
        .path("tools")
        .forEach(tool -> tools.put(tool.path("name").asText(), tool));
    return tools;
  }

  /** The tool's MCP result, which may be an error. */
  public JsonNode call(String tool, ObjectNode arguments) {
    ObjectNode request = request("tools/call");
    request.putObject("params").put("name", tool).set("arguments", arguments);
    return send(request);
  }

  private static ObjectNode request(String method) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("jsonrpc", "2.0")
        .put("id", method)
        .put("method", method);
  }

  private JsonNode send(ObjectNode request) {
    var line = new JsonRpcLine(JsonText.of(request), request);
    ForwardResult outcome = relay.tokenFailure().orElseGet(() -> post(line));
    if (outcome instanceof ForwardResult.Failed failed) {
      throw new FailureException(failed.code(), failed.message());
    }
    if (!(outcome instanceof ForwardResult.Answered answered)) {
      throw new FailureException(ErrorCode.INTERNAL_ERROR, "The relay gave no answer.");
    }
    JsonNode response = answered.response().json();
    if (response.has("error")) {
      throw new FailureException(ErrorCode.INTERNAL_ERROR, response.at("/error/message").asText());
    }
    return response.path("result");
  }

  private ForwardResult post(JsonRpcLine line) {
    byte[] body = line.text().getBytes(UTF_8);
    HttpURLConnection connection;
    try {
      connection = connect(body.length);
    } catch (SSLHandshakeException e) {
      return relay.untrusted();
    } catch (IOException e) {
      return relay.notConnected();
    }
    try {
      try (OutputStream out = connection.getOutputStream()) {
        out.write(body);
      }
      int status = connection.getResponseCode();
      return status < 0
          ? relay.noResponse(line)
          : relay.resultOf(line, status, responseOf(connection));
    } catch (HttpRetryException e) {
      return relay.resultOf(line, e.responseCode(), Optional.empty());
    } catch (IOException e) {
      return relay.noResponse(line);
    }
  }

  private HttpURLConnection connect(int bodyLength) throws IOException {
    var connection = (HttpURLConnection) relay.uri().toURL().openConnection();
    connection.setConnectTimeout((int) RelayEndpoint.CONNECT_TIMEOUT.toMillis());
    connection.setReadTimeout((int) RelayEndpoint.RESPONSE_TIMEOUT.toMillis());
    connection.setInstanceFollowRedirects(false);
    connection.setDoOutput(true);
    // Without this, Java sends a POST again if the connection ends before the response.
    connection.setFixedLengthStreamingMode(bodyLength);
    relay.headers().forEach(connection::setRequestProperty);
    connection.connect();
    return connection;
  }

  private static Optional<JsonRpcLine> responseOf(HttpURLConnection connection) throws IOException {
    InputStream stream =
        connection.getResponseCode() < 400
            ? connection.getInputStream()
            : connection.getErrorStream();
    if (stream == null) {
      return Optional.empty();
    }
    var reader = new ResponseReader(progress -> {});
    var body = new CountingInputStream(stream);
    long deadline = System.nanoTime() + RelayEndpoint.RESPONSE_TIMEOUT.toNanos();
    try (var lines = new BufferedReader(new InputStreamReader(body, UTF_8))) {
      for (String text = lines.readLine(); text != null; text = lines.readLine()) {
        if (System.nanoTime() - deadline > 0) {
          throw new SocketTimeoutException();
        }
        reader.onNext(text);
      }
    }
    // Java 17 does not report a body that is cut short.
    if (body.getCount() < connection.getContentLengthLong()) {
      throw new EOFException();
    }
    return reader.response();
  }
}
