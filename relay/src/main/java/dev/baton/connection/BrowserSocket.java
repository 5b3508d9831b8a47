package dev.baton.connection;

/** One WebSocket, as far as the protocol cares. No method blocks. */
public interface BrowserSocket {
  /** Frames arrive in the order in which they were sent, or the line closes. */
  void send(String frame);

  /** Lifts the limits on size and silence that a stranger is held to. */
  void markAuthenticated();

  /** Closes after what has been sent. */
  void close();
}
