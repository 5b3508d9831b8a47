package dev.baton.web.pipes;

import dev.baton.cluster.Member;
import dev.baton.cluster.Peers;
import dev.baton.time.Scheduler;

/** Passes a socket that has arrived at this relay on to the relay that has its pipe. */
record PipeBridges(Peers peers, Scheduler scheduler) {
  /** The client is refused with {@code refusal} if the other relay does not take its socket. */
  void open(PipeSocket client, Member relay, String path, String clientAddress, Refusal refusal) {
    var upstream =
        new PipeSocket(
            scheduler,
            Long.MAX_VALUE,
            opened -> {
              client.bridgeTo(opened);
              opened.bridgeTo(client);
            });
    var unused =
        peers
            .client()
            .openSocket(relay, path, clientAddress, upstream)
            .whenComplete(
                (session, error) -> {
                  if (error != null) {
                    client.refuse(refusal);
                  }
                });
  }
}
