package dev.baton.admin;

import dev.baton.access.Workspace;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.failure.FailureException;
import dev.baton.notify.Webhook;
import dev.baton.notify.WebhookStore;

/**
 * Applies and audits the operator's changes to webhooks. An audit entry has the format, but no part
 * of the URL.
 */
public record WebhookAdmin(WebhookStore webhooks, Audit audit, Actor actor) {
  /** Returns the message for the operator. */
  public String set(Workspace workspace, Webhook webhook) {
    webhooks.set(workspace.id(), webhook);
    audit.record(
        AuditEvent.of(actor, "notify.set")
            .withWorkspace(workspace.id())
            .withSubject(webhook.format().toString()));
    return "Handoffs in the workspace %s now go to its own webhook (%s)."
        .formatted(workspace.name(), webhook.describe());
  }

  /** Returns the message for the operator. */
  public String remove(Workspace workspace) {
    if (!webhooks.remove(workspace.id())) {
      throw FailureException.invalid(
          "The workspace " + workspace.name() + " has no webhook of its own.");
    }
    audit.record(AuditEvent.of(actor, "notify.remove").withWorkspace(workspace.id()));
    return "Removed the webhook of the workspace %s. Its handoffs now go to %s."
        .formatted(
            workspace.name(),
            webhooks.status(WebhookStore.RELAY).isPresent() ? "the relay's webhook" : "no webhook");
  }
}
