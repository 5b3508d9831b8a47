package dev.baton.e2e.specs.stories;

import dev.baton.e2e.apps.Keycloak;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;

/** A shop whose sign-in is a real Keycloak, by redirect or in a pop-up. */
final class KeycloakShop {
  /** The colours of the two ways to sign in, by which a phone finds them. */
  static final int REDIRECT_COLOUR = 0xff00ff;

  static final int POP_UP_COLOUR = 0x00ffff;

  private static final String SIGNED_OUT =
      """
      <meta name=viewport content="width=device-width">
      <a href="/redirect" style="background: #%06x">Sign in</a>
      <button onclick="window.open('/pop-up', '', 'width=700,height=700')" style="background: #%06x">Use a pop-up</button>
      """
          .formatted(REDIRECT_COLOUR, POP_UP_COLOUR);

  private KeycloakShop() {}

  static void serveOn(Site site) {
    site.route(
        "/",
        request ->
            Response.html(
                request.header("Cookie").startsWith("user=")
                    ? "<h1>Orders of %s</h1><button onclick=\"record('ordered')\">Order again</button>"
                        .formatted(request.header("Cookie").substring("user=".length()))
                    : SIGNED_OUT));
    signInRoute(site, "/redirect", Response.redirect("/"));
    signInRoute(
        site, "/pop-up", Response.html("<script>opener.location.reload(); close()</script>"));
  }

  private static void signInRoute(Site site, String path, Response afterwards) {
    var keycloak = Keycloak.shared();
    var callback = site.url(path + "/callback");
    site.route(path, request -> Response.redirect(keycloak.signInUrl(callback)));
    site.route(
        path + "/callback",
        request -> {
          var user = keycloak.redeem(request.parameter("code"), callback);
          return afterwards.header("Set-Cookie", "user=" + user + "; Path=/");
        });
  }
}
