package dev.baton.connection;

/** The WebSocket operations that the protocol needs. No method blocks. */
public interface BrowserSocket {
  /** Frames arrive in the order in which they were sent, or the socket closes. */
  void send(String frame);

  /** Lifts the frame size and idle time limits that apply before authentication. */
  void markAuthenticated();

  /** Closes the socket once the queued frames have been sent. */
  void close();
}
