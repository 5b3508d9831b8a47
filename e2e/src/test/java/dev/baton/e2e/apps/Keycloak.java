package dev.baton.e2e.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Json;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.util.Base64;

/** A real Keycloak, and the two steps of OpenID Connect that a site takes with it. */
public final class Keycloak extends Application {
  public static final String USER = "customer";
  public static final String PASSWORD = "customer-password";

  private static final String PROTOCOL = "/realms/baton/protocol/openid-connect";
  private static Keycloak shared;

  private Keycloak() {
    super("keycloak", "login.example.net", "/realms/baton");
  }

  public static synchronized Keycloak shared() {
    if (shared == null) {
      shared = new Keycloak();
    }
    return shared;
  }

  /** Where a site sends its visitor. Keycloak asks for the password even if it has a session. */
  public String signInUrl(String callback) {
    return url(PROTOCOL + "/auth?response_type=code&scope=openid&prompt=login&" + client(callback));
  }

  /** Exchanges the code that came to the callback, and returns the name of who signed in. */
  public String redeem(String code, String callback) {
    var form =
        "grant_type=authorization_code&client_secret=shop-secret&code="
            + code
            + "&"
            + client(callback);
    var response =
        Http.send(
            Http.to(direct(PROTOCOL + "/token"))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form)));
    var claims = Json.parse(response.body()).required("id_token").asText().split("\\.", -1)[1];
    return Json.parse(new String(Base64.getUrlDecoder().decode(claims), UTF_8))
        .required("preferred_username")
        .asText();
  }

  private static String client(String callback) {
    return "client_id=shop&redirect_uri=" + URLEncoder.encode(callback, UTF_8);
  }
}
