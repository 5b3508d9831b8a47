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
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.SharedRules;
import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Matcher;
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
  private static final Pattern CONSENT_ID_WITH_BROWSER = Pattern.compile(".+-(b_\\w+)");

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
    routes.post(SharedRules.CONSENT_LINK_PATH + "{id}", this::bringUpConsent);
    routes.get(SharedRules.DEVICE_PATH, context -> render(context, "device.jte", Map.of()));
    routes.get(SharedRules.HANDOFF_LINK_PATH + "{secret}", this::showHandoff);
    routes.post(SharedRules.HANDOFF_LINK_PATH + "{secret}", this::bringUp);
    routes.post(SharedRules.HANDOFF_LINK_PATH + "{secret}/start", this::startBrowser);
    LinkAssets.addTo(routes);
  }

  /** For a person's own browser, the page tells nobody whether an id is real. */
  private void showConsent(Context context) {
    var offer =
        ContinueOffer.forConsent(
            address.publicUrl().supportsPasskeys(),
            !CONSENT_ID_WITH_BROWSER.matcher(context.pathParam("id")).matches());
    Optional<Browser> browser = managedBrowserOfConsent(context);
    if (browser.isPresent()) {
      show(context, 200, managedConsentCard(browser.get(), offer));
      return;
    }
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

  private Optional<Browser> managedBrowserOfConsent(Context context) {
    Matcher id = CONSENT_ID_WITH_BROWSER.matcher(context.pathParam("id"));
    return id.matches()
        ? access.browsers().find(id.group(1)).filter(Browser::managed)
        : Optional.empty();
  }

  private Card managedConsentCard(Browser browser, ContinueOffer offer) {
    String name = "“" + browser.name() + "”";
    String how =
        managed.haveWindows()
            ? "Answer in its window"
                + (offer.button() ? ", or on a phone that you have added." : ".")
            : "It has no screen, so answer on a phone that was added with “baton device add”.";
    return new Card(
        "An agent asks to use a site",
        "The request is in the browser " + name + ", which the relay runs. " + how,
        "",
        "",
        "",
        List.of(),
        managed.haveWindows() ? "Bring it up in " + name : "",
        offer);
  }

  private void bringUpConsent(Context context) {
    var frame = new FromRelay.ShowConsent(context.pathParam("id"));
    managedBrowserOfConsent(context)
        .ifPresentOrElse(
            browser -> afterStart(context, browser, () -> sendUnlessPaused(browser.id(), frame)),
            () -> context.status(409));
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
    afterStartFor(
        context,
        handoff -> sendUnlessPaused(handoff.browserId(), new FromRelay.BringUp(handoff.id())));
  }

  /** The link's page asks for this once a person sees it, so that the browser is ready for them. */
  private void startBrowser(Context context) {
    afterStartFor(context, handoff -> true);
  }

  private boolean sendUnlessPaused(BrowserId browserId, FromRelay frame) {
    return !commandSender.isPaused(browserId) && commandSender.sendFrame(browserId, frame);
  }

  private void afterStartFor(Context context, Predicate<Handoff> then) {
    handoffs
        .store()
        .findByLink(context.pathParam("secret"))
        .filter(handoff -> !handoff.state().ended())
        .ifPresentOrElse(
            handoff ->
                afterStart(
                    context, access.browsers().get(handoff.browserId()), () -> then.test(handoff)),
            () -> context.status(409));
  }

  /** Starts the browser if it is a managed one, and answers whether {@code then} worked. */
  private void afterStart(Context context, Browser browser, BooleanSupplier then) {
    CompletableFuture<Boolean> started =
        browser.managed() ? managed.start(browser, null) : completedFuture(true);
    context.future(
        () ->
            started.handle(
                (online, error) ->
                    context.status(error == null && then.getAsBoolean() ? 202 : 409)));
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
