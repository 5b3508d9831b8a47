package dev.baton.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;

/** A test site's HTTP response. A {@code length} of 0 means that the body is streamed in chunks. */
public record Response(int status, Map<String, String> headers, long length, Body body) {
  /** Writes the body, as slowly or endlessly as a spec likes. */
  public interface Body {
    void writeTo(OutputStream out) throws Exception;
  }

  /**
   * A page in standards mode, whose scripts can call {@code record(name, value)}. Give it some text
   * or a control: a tool that arrives on an empty page with a script waits five seconds for
   * content.
   */
  public static Response html(String markup) {
    return text("text/html", "<!doctype html><script src=\"/record.js\"></script>" + markup);
  }

  public static Response text(String mediaType, String text) {
    return bytes(mediaType + "; charset=utf-8", text.getBytes(UTF_8));
  }

  public static Response bytes(String mediaType, byte[] bytes) {
    return new Response(
        200, Map.of("Content-Type", mediaType), bytes.length, out -> out.write(bytes));
  }

  public static Response stream(String mediaType, Body body) {
    return new Response(200, Map.of("Content-Type", mediaType), 0, body);
  }

  public static Response redirect(String location) {
    return text("text/plain", "Moved").status(303).header("Location", location);
  }

  public Response status(int other) {
    return new Response(other, headers, length, body);
  }

  public Response header(String name, String value) {
    var all = new LinkedHashMap<>(headers);
    all.put(name, value);
    return new Response(status, all, length, body);
  }

  void send(HttpExchange exchange) throws Exception {
    headers.forEach(exchange.getResponseHeaders()::add);
    if (status == 204 || exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
      return;
    }
    exchange.sendResponseHeaders(status, length);
    try {
      body.writeTo(exchange.getResponseBody());
    } catch (IOException browserDisconnected) {
      // A tab may close while it loads.
    }
  }
}
