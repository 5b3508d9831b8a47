package dev.baton.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.baton.access.AccessStores;
import dev.baton.connection.CommandSender;
import dev.baton.handoff.Handoffs;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.SharedRules;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;

/**
 * Serves the pages for pairing, consent and handoff links. The extension intercepts these links, so
 * the pages are seen only where it does not. A GET changes nothing, because chat apps fetch links
 * for previews.
 */
public final class LinkPages implements Routes {
  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
  private static final Map<String, String> ASSETS =
      Map.of(
          "card.css",
          "text/css",
          "handoff.js",
          "text/javascript",
          "/extension/icons/baton.svg",
          "image/svg+xml");

  private final AccessStores access;
  private final Handoffs handoffs;
  private final CommandSender commandSender;
  private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);

  public LinkPages(AccessStores access, Handoffs handoffs, CommandSender commandSender) {
    this.access = access;
    this.handoffs = handoffs;
    this.commandSender = commandSender;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get(SharedRules.PAIRING_LINK_PATH + "{code}", this::showPairing);
    routes.get(
        SharedRules.CONSENT_LINK_PATH + "{id}",
        context ->
            show(
                context,
                200,
                Card.of(
                    "An agent asks to use a site",
                    "Only the browser that is paired with Baton can answer.",
                    "Open this link in that browser, or press Baton’s toolbar button there.",
                    "Choose Allow once, Always allow or Deny.")));
    routes.get(SharedRules.HANDOFF_LINK_PATH + "{secret}", this::showHandoff);
    routes.post(SharedRules.HANDOFF_LINK_PATH + "{secret}", this::bringUp);
    ASSETS.forEach(
        (name, type) ->
            routes.get(
                "/assets/" + name.substring(name.lastIndexOf('/') + 1),
                context ->
                    context
                        .contentType(type)
                        .result(
                            Resources.toByteArray(Resources.getResource(LinkPages.class, name)))));
  }

  private void showPairing(Context context) {
    show(
        context,
        200,
        access
            .pairings()
            .findRefusal(context.pathParam("code"))
            .map(refused -> Card.of("This link cannot pair a browser", refused.message()))
            .orElse(
                Card.of(
                    "Pair your browser",
                    "This link needs the Baton extension. It is good once, for 10 minutes.",
                    "In Chrome, open chrome://extensions and turn on Developer mode.",
                    "Press Load unpacked and choose the folder that “baton serve” named.",
                    "Press Baton’s toolbar button and paste this page’s address.")));
  }

  private void showHandoff(Context context) {
    handoffs
        .store()
        .findByLink(context.pathParam("secret"))
        .ifPresentOrElse(
            handoff ->
                show(
                    context,
                    200,
                    HandoffCard.of(
                        handoffs.statuses().of(handoff),
                        access,
                        commandSender.isPaused(handoff.browserId()))),
            () ->
                show(
                    context,
                    404,
                    Card.of(
                        "This link is not known",
                        "It may be incomplete, or its handoff ended long ago. Ask your agent to start over.")));
  }

  /** Asks the paired browser to open the handoff. Only the browser changes the handoff's state. */
  private void bringUp(Context context) {
    boolean sent =
        handoffs
            .store()
            .findByLink(context.pathParam("secret"))
            .filter(
                handoff -> !handoff.state().ended() && !commandSender.isPaused(handoff.browserId()))
            .map(
                handoff ->
                    commandSender.sendFrame(
                        handoff.browserId(), new FromRelay.BringUp(handoff.id())))
            .orElse(false);
    context.status(sent ? 202 : 409);
  }

  private void show(Context context, int status, Card card) {
    var html = new StringOutput();
    templates.render("card.jte", card, html);
    context
        .status(status)
        .header("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        .contentType("text/html; charset=utf-8")
        .result(html.toString().getBytes(UTF_8));
  }
}
