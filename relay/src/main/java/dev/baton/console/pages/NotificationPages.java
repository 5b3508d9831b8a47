package dev.baton.console.pages;

import dev.baton.access.Workspace;
import dev.baton.admin.WebhookAdmin;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.failure.FailureException;
import dev.baton.notify.Delivery;
import dev.baton.notify.Format;
import dev.baton.notify.Notifications;
import dev.baton.notify.Webhook;
import dev.baton.notify.WebhookStatus;
import dev.baton.notify.WebhookStore;
import dev.baton.url.WebUrl;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;

/**
 * The console's page for webhooks. It never shows a webhook's URL, not even in a form that was
 * refused.
 */
final class NotificationPages implements Routes {

  private final ConsoleServices services;
  private final Notifications notifications;
  private final WebhookAdmin admin;

  NotificationPages(ConsoleServices services, Notifications notifications, WebhookAdmin admin) {
    this.services = services;
    this.notifications = notifications;
    this.admin = admin;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/notifications", services.guard().requireSignIn(this::show));
    routes.post("/notifications", services.guard().formAction(this::set));
    routes.post("/notifications/{id}/test", services.guard().formAction(this::test));
    routes.post("/notifications/{id}/remove", services.guard().formAction(this::remove));
  }

  private void show(OperatorRequest request) {
    ListResult<WebhookStatus> list =
        services
            .lists()
            .page(
                WebhookStore.LIST,
                services.filterOf(request),
                (key, id) -> admin.webhooks().status(id).orElseThrow());
    request.show("console/notifications.jte", new ListPage<>(list, services.workspaceChoices()));
  }

  private Notice set(OperatorRequest request) {
    var webhook =
        new Webhook(
            WebUrl.parse(request.field("url")),
            FormFields.nonEmpty(request.field("format")).map(Format::parse).orElse(null));
    return new Notice.Done(admin.set(services.workspace(request.field("workspace")), webhook));
  }

  private Notice test(OperatorRequest request) {
    Webhook webhook =
        notifications
            .webhookOf(FormFields.parseNumber(request.context().pathParam("id")))
            .orElseThrow(() -> FailureException.invalid("That webhook has been removed."));
    Delivery delivery = notifications.test(webhook).join();
    if (delivery.failed()) {
      throw FailureException.invalid("The test failed. " + delivery.answer());
    }
    return new Notice.Done(
        "The test was sent. " + delivery.answer() + " " + webhook.format().adviceAfterTest());
  }

  private Notice remove(OperatorRequest request) {
    Workspace workspace = services.workspace(request.context().pathParam("id"));
    return new Notice.Done(admin.remove(workspace));
  }
}
