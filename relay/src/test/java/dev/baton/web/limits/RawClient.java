package dev.baton.web.limits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.cli.RunningRelay;
import dev.baton.fixture.RawSocket;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A TCP client for sending the test relay incomplete or malformed requests and frames. */
final class RawClient implements AutoCloseable {
  static final int TEXT = 0x81;
  static final int BINARY = 0x82;
  static final int PING = 0x89;
  private static final int CLOSE = 0x88;

  private final Socket socket;
  private final DataInputStream in;

  RawClient(RunningRelay relay, String opening) throws IOException {
    socket = relay.socket();
    socket.setSoTimeout(20_000);
    in = new DataInputStream(socket.getInputStream());
    send(opening.getBytes(UTF_8));
  }

  /** Sends the headers of a POST, and none of its body. */
  static RawClient startPost(RunningRelay relay, String path, String token, int length)
      throws IOException {
    return new RawClient(
        relay,
        "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n"
            .formatted(path, token, length));
  }

  static RawClient webSocket(RunningRelay relay) throws IOException {
    var peer =
        new RawClient(
            relay,
            """
            GET /extension HTTP/1.1\r
            Host: localhost\r
            Origin: %s\r
            Upgrade: websocket\r
            Connection: Upgrade\r
            Sec-WebSocket-Version: 13\r
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
            \r
            """
                .formatted(RawSocket.ORIGIN));
    assertThat(peer.readHeaders()).contains(" 101 ");
    return peer;
  }

  /** A WebSocket frame with an all-zero mask. */
  static byte[] frame(int opcode, byte[] payload) {
    ByteBuffer frame = ByteBuffer.allocate(14 + payload.length).put((byte) opcode);
    if (payload.length < 126) {
      frame.put((byte) (0x80 | payload.length));
    } else if (payload.length < 0x10000) {
      frame.put((byte) 0xfe).putShort((short) payload.length);
    } else {
      frame.put((byte) 0xff).putLong(payload.length);
    }
    frame.putInt(0).put(payload);
    return Arrays.copyOf(frame.array(), frame.position());
  }

  static byte[] frame(String text) {
    return frame(TEXT, text.getBytes(UTF_8));
  }

  /** False once the relay has closed the connection. */
  boolean send(byte[] bytes) {
    try {
      socket.getOutputStream().write(bytes);
      return true;
    } catch (IOException disconnected) {
      return false;
    }
  }

  boolean hasResponse() throws IOException {
    return in.available() > 0;
  }

  String readHeaders() throws IOException {
    var headers = new StringBuilder();
    while (headers.indexOf("\r\n\r\n") < 0) {
      headers.append((char) in.readUnsignedByte());
    }
    return headers.toString();
  }

  /** Reads until the relay closes the connection. */
  String readToEnd() throws IOException {
    return new String(in.readAllBytes(), ISO_8859_1);
  }

  int readCloseCode() throws IOException {
    assertThat(in.readUnsignedByte()).isEqualTo(CLOSE);
    in.readUnsignedByte();
    return in.readUnsignedShort();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
