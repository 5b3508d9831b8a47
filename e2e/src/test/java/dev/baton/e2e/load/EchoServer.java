package dev.baton.e2e.load;

import io.javalin.Javalin;
import io.javalin.websocket.WsContext;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The baseline for the relay's call rate: a Javalin server that only forwards a call to a WebSocket
 * and returns the response. It parses no JSON, checks nothing and stores nothing. Its frames cost
 * the load generator as much as the relay's do.
 */
public final class EchoServer {
  private static final String WELCOME = "{\"type\":\"welcome\",\"acknowledged\":0,\"handoffs\":[]}";

  private final Map<String, WsContext> browsers = new ConcurrentHashMap<>();
  private final Map<String, CompletableFuture<String>> pending = new ConcurrentHashMap<>();
  private final AtomicLong calls = new AtomicLong();

  public static void main(String[] args) {
    var echo = new EchoServer();
    var server =
        Javalin.create(
            config -> {
              config.routes.ws(
                  "/extension", ws -> ws.onMessage(frame -> echo.receive(frame, frame.message())));
              config.routes.post(
                  "/mcp",
                  http -> {
                    var answer = echo.call(http.header("Authorization"), http.body());
                    http.future(() -> answer.thenAccept(http::result));
                  });
            });
    System.out.println("listening on " + server.start("127.0.0.1", 0).port() + ".");
  }

  private CompletableFuture<String> call(String authorization, String body) {
    var id = Long.toString(calls.incrementAndGet());
    var answer = new CompletableFuture<String>();
    pending.put(id, answer);
    browsers
        .get(digitsAfter("bt_", authorization))
        .send(
            "{\"type\":\"call\",\"callId\":"
                + id
                + ",\"agentId\":\"a\",\"command\":{\"type\":\"snapshot\",\"pageId\":\"p\"},\"body\":"
                + body
                + "}");
    return answer;
  }

  private void receive(WsContext browser, String frame) {
    if (frame.contains("\"succeeded\"")) {
      pending
          .remove(digitsAfter("\"callId\":", frame))
          .complete("{\"result\":{\"structuredContent\":" + frame + "}}");
    } else if (frame.contains("\"hello\"")) {
      browsers.put(digitsAfter("\"b_", frame), browser);
      browser.send(WELCOME);
    } else {
      browser.send("{\"type\":\"pong\"}");
    }
  }

  private static String digitsAfter(String mark, String text) {
    var start = text.indexOf(mark) + mark.length();
    var end = start;
    while (Character.isDigit(text.charAt(end))) {
      end++;
    }
    return text.substring(start, end);
  }
}
