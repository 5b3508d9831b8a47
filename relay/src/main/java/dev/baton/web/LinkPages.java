package dev.baton.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.connection.CommandSender;
import dev.baton.handoff.Handoff;
import dev.baton.handoff.HandoffStatus;
import dev.baton.handoff.Handoffs;
import dev.baton.managed.ManagedBrowsers;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.SharedRules;
import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Serves the pages for pairing, consent and handoff links, and for adding a device. The extension
 * intercepts the first three, so their pages are seen only where it does not. A GET changes
 * nothing, because chat apps fetch links for previews.
 */
public final class LinkPages implements Routes {
  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' blob:; connect-src 'self' %s; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  /** An extension that knows devices ends a consent request's id with its browser's id. */
  private static final Pattern CONSENT_ID_WITH_BROWSER = Pattern.compile(".+-b_\\w+");

  private final AccessStores access;
  private final Handoffs handoffs;
  private final CommandSender commandSender;
  private final ManagedBrowsers managed;
  private final RelayAddress address;
  private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);

  public LinkPages(
      AccessStores access,
      Handoffs handoffs,
      CommandSender commandSender,
      ManagedBrowsers managed,
      RelayAddress address) {
    this.access = access;
    this.handoffs = handoffs;
    this.commandSender = commandSender;
    this.managed = managed;
    this.address = address;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get(SharedRules.PAIRING_LINK_PATH + "{code}", this::showPairing);
    routes.get(SharedRules.CONSENT_LINK_PATH + "{id}", this::showConsent);
    routes.get(SharedRules.DEVICE_PATH, context -> render(context, "device.jte", Map.of()));
    routes.get(SharedRules.HANDOFF_LINK_PATH + "{secret}", this::showHandoff);
    routes.post(SharedRules.HANDOFF_LINK_PATH + "{secret}", this::bringUp);
    routes.post(SharedRules.HANDOFF_LINK_PATH + "{secret}/start", this::startBrowser);
    LinkAssets.addTo(routes);
  }

  /** The browser is not looked up, so the page tells nobody whether an id is real. */
  private void showConsent(Context context) {
    var offer =
        ContinueOffer.forConsent(
            address.publicUrl().supportsPasskeys(),
            !CONSENT_ID_WITH_BROWSER.matcher(context.pathParam("id")).matches());
    show(
        context,
        200,
        Card.of(
            "An agent asks to use a site",
            offer.button()
                ? "On a phone that you have added to Baton, continue here. Or answer in the browser that is paired with Baton:"
                : "Only the browser that is paired with Baton can answer.",
            offer,
            "Open this link in that browser, or press Baton’s toolbar button there.",
            "Choose Allow once, Always allow or Deny."));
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
            handoff -> show(context, 200, cardOf(handoff)),
            () ->
                show(
                    context,
                    404,
                    Card.of(
                        "This link is not known",
                        "It may be incomplete, or its handoff ended long ago. Ask your agent to start over.")));
  }

  private Card cardOf(Handoff handoff) {
    HandoffStatus status = handoffs.statuses().of(handoff);
    Browser browser = access.browsers().get(handoff.browserId());
    var offer =
        ContinueOffer.forHandoff(
            browser,
            address.publicUrl().supportsPasskeys(),
            status.browserOnline(),
            commandSender.isTooOldForDevices(browser.id()),
            !access.devices().listIn(browser.id()).isEmpty());
    return HandoffCard.of(
        status,
        handoffs.store().shownReasonOf(handoff),
        access,
        commandSender.isPaused(browser.id()),
        !browser.managed() || managed.haveWindows(),
        offer);
  }

  /** Asks the paired browser to open the handoff. Only the browser changes the handoff's state. */
  private void bringUp(Context context) {
    afterStart(
        context,
        handoff ->
            !commandSender.isPaused(handoff.browserId())
                && commandSender.sendFrame(
                    handoff.browserId(), new FromRelay.BringUp(handoff.id())));
  }

  /** The link's page asks for this once a person sees it, so that the browser is ready for them. */
  private void startBrowser(Context context) {
    afterStart(context, handoff -> true);
  }

  /**
   * Starts an unfinished handoff's browser if it is a managed one, and answers whether {@code then}
   * worked.
   */
  private void afterStart(Context context, Predicate<Handoff> then) {
    Handoff handoff = handoffs.store().findByLink(context.pathParam("secret")).orElse(null);
    if (handoff == null || handoff.state().ended()) {
      context.status(409);
      return;
    }
    Browser browser = access.browsers().get(handoff.browserId());
    CompletableFuture<Boolean> started =
        browser.managed() ? managed.start(browser, null) : completedFuture(true);
    context.future(
        () ->
            started.handle(
                (online, error) ->
                    context.status(error == null && then.test(handoff) ? 202 : 409)));
  }

  private void show(Context context, int status, Card card) {
    render(context.status(status), "card.jte", Map.of("card", card));
  }

  private void render(Context context, String template, Map<String, Object> parameters) {
    var html = new StringOutput();
    templates.render(template, parameters, html);
    context
        .header("Content-Security-Policy", CONTENT_SECURITY_POLICY.formatted(socketOrigin(context)))
        .contentType("text/html; charset=utf-8")
        .result(html.toString().getBytes(UTF_8));
  }

  /** The page's origin for WebSockets, which 'self' does not cover in some versions of Safari. */
  private String socketOrigin(Context context) {
    WebUrl publicUrl = address.publicUrl();
    // Behind a proxy, a request does not show the scheme that the browser used.
    return WebUrl.tryParse("http://" + context.host())
        .filter(requested -> !requested.host().equals(publicUrl.host()))
        .orElse(publicUrl)
        .origin()
        .replaceFirst("^http", "ws");
  }
}
