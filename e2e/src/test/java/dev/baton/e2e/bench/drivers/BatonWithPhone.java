package dev.baton.e2e.bench.drivers;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Phone;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Wait;
import java.net.URI;

/** Baton with a phone added. The phone, and nothing else, reaches the relay through a proxy. */
public final class BatonWithPhone implements AutoCloseable {
  private final LatencyProxy proxy = new LatencyProxy(LatencyProxy.Link.LOCAL);
  private final Phone phone = new Phone();
  private final Installation installation;
  private final Agent agent;

  BatonWithPhone(String viewerOrigin) {
    var publicHost = "localhost:" + proxy.port();
    var relay = Relay.asShipped("--no-crawl", "--public-url", "http://" + publicHost);
    proxy.forwardTo(relay.port());
    var bypassProxy =
        "--host-resolver-rules=MAP %s 127.0.0.1:%d, MAP *.example.com 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            .formatted(publicHost, relay.port());
    // The raw screencast's viewer is a page that connects to the debugging port.
    var allowViewer = "--remote-allow-origins=" + viewerOrigin;
    installation = Installation.start(relay, bypassProxy, allowViewer);
    phone.addTo(installation.person());
    installation.person().disconnect();
    agent = new Agent("bench", installation.token(), relay.url());
  }

  public Installation installation() {
    return installation;
  }

  public LatencyProxy proxy() {
    return proxy;
  }

  public Phone phone() {
    return phone;
  }

  public Agent agent() {
    return agent;
  }

  public Handoff handOff(String url) {
    return handOff(agent.open(url));
  }

  public Handoff handOff(AgentPage page) {
    var host = URI.create(page.latest().string("url")).getHost();
    return agent.handOff(host, "page_id", page.id(), "reason", "The site wants you.");
  }

  /** Presses Done on the phone, and closes the page. */
  public void finish(Handoff handoff) {
    phone.press("Done");
    phone.awaitText("Thank you");
    agent.page(handoff.outcome()).call("browser_close");
  }

  /** Stops the extension's worker, and wakes a new one by opening the popup. */
  public void restartWorker() {
    installation.chromium().stopWorker();
    Wait.until("the browser to be offline", () -> !installation.relay().hasBrowserOnline());
    installation.person().popup().close();
    installation.person().disconnect();
    Wait.until("the browser to be online", installation.relay()::hasBrowserOnline);
  }

  @Override
  public void close() {
    agent.close();
    phone.close();
    installation.close();
  }
}
