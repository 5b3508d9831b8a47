package dev.baton.console.pages;

import dev.baton.access.Browser;
import dev.baton.admin.ManagedBrowserAdmin;
import dev.baton.admin.QrPicture;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import java.time.Clock;
import java.util.function.Consumer;

/** The actions of the console's Browsers page on the browsers that the relay runs. */
record ManagedBrowserPages(ConsoleServices services, ManagedBrowserAdmin admin, Clock clock)
    implements Routes {
  @Override
  public void addTo(RoutesConfig routes) {
    routes.post("/browsers/managed", services.guard().formAction(this::add));
    addAction(routes, "start", admin::start, "Started");
    addAction(routes, "stop", admin::stop, "Stopped");
    addAction(routes, "remove", admin::remove, "Removed");
    routes.post("/browsers/{id}/invite", services.guard().formAction(this::inviteDevice));
  }

  private void addAction(RoutesConfig routes, String verb, Consumer<Browser> action, String done) {
    routes.post(
        "/browsers/{id}/" + verb,
        services
            .guard()
            .formAction(
                request -> {
                  Browser browser = browserOf(request);
                  action.accept(browser);
                  return new Notice.Done(done + " the browser " + browser.name() + ".");
                }));
  }

  private Notice add(OperatorRequest request) {
    Browser browser =
        admin.add(
            request.field("name"),
            services.workspace(request.field("workspace")),
            !request.field("all_sites").isEmpty());
    return new Notice.Done(
        "Added the browser " + browser.name() + ". It starts when it is wanted.");
  }

  private Notice inviteDevice(OperatorRequest request) {
    Browser browser = browserOf(request);
    String link = admin.inviteDevice(browser, services.address().link(""), clock.instant());
    return new Notice.DeviceLink(browser.name(), link, new QrPicture(link));
  }

  private Browser browserOf(OperatorRequest request) {
    return admin.getNamed(request.context().pathParam("id"));
  }
}
