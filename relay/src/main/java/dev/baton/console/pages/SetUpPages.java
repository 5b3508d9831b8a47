package dev.baton.console.pages;

import dev.baton.access.AgentStore;
import dev.baton.access.Browser;
import dev.baton.access.BrowserStore;
import dev.baton.access.SetUpStore;
import dev.baton.connection.CommandSender;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.failure.FailureException;
import dev.baton.protocol.FromRelay;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The set-up checklist. Each step's completion is derived from the relay's state, never from a
 * click.
 */
public final class SetUpPages implements Routes {
  /**
   * The progress of the set-up.
   *
   * @param extension the folder to load
   * @param browser the most recently paired browser
   * @param browsers how many are paired. If there are several, only the extension knows which is
   *     the operator's.
   */
  public record Model(
      String extension,
      boolean loopback,
      String mcpUrl,
      long browsers,
      @Nullable Browser browser,
      boolean online,
      boolean hasAgent,
      boolean connected,
      boolean practised,
      boolean ready) {
    public boolean paired() {
      return browser != null;
    }

    /** Whether the only browser is one that the relay runs. */
    public boolean isManaged() {
      return browsers == 1 && browser != null && browser.managed();
    }

    public String pairingStatus() {
      if (browser == null) {
        return "";
      }
      String notOnline = browser.managed() ? " starts when it is wanted" : " is offline";
      return browsers > 1
          ? browsers + " browsers are paired"
          : browser.name() + (online ? " is online" : notOnline);
    }
  }

  private final ConsoleServices services;
  private final CommandSender commandSender;
  private final Path extension;

  SetUpPages(ConsoleServices services, CommandSender commandSender, Path extension) {
    this.services = services;
    this.commandSender = commandSender;
    this.extension = extension;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/setup", services.guard().requireSignIn(this::show));
    routes.post("/browsers/{id}/practice", services.guard().formAction(this::practise));
  }

  private void show(OperatorRequest request) {
    SetUpStore progress = services.access().setUp();
    Browser browser = services.access().browsers().latest().orElse(null);
    request.show(
        "console/setup.jte",
        new Model(
            extension.toString(),
            services.address().publicUrl().isLoopback(),
            services.address().link("/mcp"),
            services.lists().count(BrowserStore.LIST),
            browser,
            browser != null && commandSender.isOnline(browser.id()),
            services.lists().count(AgentStore.LIST) > 0,
            progress.hasConnectedAgent(),
            progress.hasPractisedBrowser(),
            progress.isReady()));
  }

  private Notice practise(OperatorRequest request) {
    Browser browser = services.access().browsers().getNamed(request.context().pathParam("id"));
    if (!commandSender.sendFrame(browser.id(), new FromRelay.Practice())) {
      throw FailureException.invalid(
          "The browser " + browser.name() + " is offline. Open it, and try again.");
    }
    return new Notice.Done(
        "The browser " + browser.name() + " was asked to open the practice page.");
  }
}
