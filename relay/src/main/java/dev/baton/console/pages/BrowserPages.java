package dev.baton.console.pages;

import dev.baton.access.Browser;
import dev.baton.access.BrowserStore;
import dev.baton.access.StoredDevice;
import dev.baton.connection.CommandSender;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.protocol.BrowserId;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import java.util.List;

/** The console's page for listing, pairing and revoking browsers, and their devices. */
public final class BrowserPages implements Routes {
  /** A browser in a list. */
  public record Row(Browser browser, boolean online, String workspace, List<StoredDevice> devices) {
    public String state() {
      if (online) {
        return "online";
      }
      return browser.managed() ? "stopped" : "offline";
    }
  }

  private final ConsoleServices services;
  private final CommandSender commandSender;

  BrowserPages(ConsoleServices services, CommandSender commandSender) {
    this.services = services;
    this.commandSender = commandSender;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/browsers", services.guard().requireSignIn(this::show));
    routes.post("/browsers", services.guard().formAction(this::showLink));
    // The link is relative, because the content security policy lets a form redirect only within
    // its page's origin.
    routes.post(
        "/browsers/this",
        services.guard().requireSignIn(request -> request.redirect(newLink("", request))));
    routes.post("/browsers/{id}/revoke", services.guard().formAction(this::revoke));
    routes.post("/devices/{id}/revoke", services.guard().formAction(this::revokeDevice));
  }

  ListResult<Row> list(Filter filter) {
    return services
        .lists()
        .page(
            BrowserStore.LIST,
            filter,
            (id, workspaceId) -> {
              Browser browser = services.access().browsers().get(new BrowserId(id));
              return new Row(
                  browser,
                  commandSender.isOnline(browser.id()),
                  services.workspaceName(workspaceId),
                  services.access().devices().listIn(browser.id()));
            });
  }

  private void show(OperatorRequest request) {
    request.show(
        "console/browsers.jte",
        new ListPage<>(list(services.filterOf(request)), services.workspaceChoices()));
  }

  private Notice showLink(OperatorRequest request) {
    return new Notice.PairingLink(
        newLink(services.address().link(""), request), services.address().publicUrl().isLoopback());
  }

  private String newLink(String origin, OperatorRequest request) {
    return services
        .admin()
        .addPairing(
            origin,
            services.workspace(request.field("workspace")),
            FormFields.nonEmpty(request.field("name")).orElse("chrome"));
  }

  private Notice revoke(OperatorRequest request) {
    Browser browser = services.access().browsers().getNamed(request.context().pathParam("id"));
    services.admin().revoke(browser);
    return new Notice.Done("Revoked the browser " + browser.name() + ".");
  }

  private Notice revokeDevice(OperatorRequest request) {
    List<StoredDevice> devices =
        services.access().devices().getNamed(request.context().pathParam("id"));
    devices.forEach(services.admin()::revoke);
    return new Notice.Done("Revoked the device " + devices.get(0).name() + ".");
  }
}
