package dev.baton.e2e.specs.stories;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Request;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.util.Base64;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A passkey sign-in, on localhost since WebAuthn needs a secure context. The site checks it. */
class PasskeySpec extends Spec {
  private static final String SIGN_IN =
      """
      <title>Sign in</title>
      <h1>Sign in</h1>
      <button id="start">Sign in with a passkey</button>
      <script>
        start.onclick = async () => {
          const challenge = new TextEncoder().encode('%s');
          const credential = await navigator.credentials.get({ publicKey: { challenge } });
          location = '/account?' + new URLSearchParams(credential.toJSON().response);
        };
      </script>
      """;

  private final String challenge = UUID.randomUUID().toString();

  @Test
  void thePersonsKeySignsTheAgentsPageIn() throws Exception {
    var generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    var key = generator.generateKeyPair();
    var bank = sites.at("localhost");
    var url = bank.page("/", SIGN_IN.formatted(challenge));
    bank.route(
        "/account", request -> Response.html(isSigned(request, key) ? "Balance: 42" : "Refused"));
    person.answerConsent(agent.attempt("browser_open", "url", url), "Allow once");

    var page = agent.open(url);
    assertThat(page.latest().field("needs_person").path("kind").asText()).isEqualTo("passkey");
    var handoff = agent.handOff(bank.origin(), "page_id", page.id());
    var tab = person.follow(handoff);
    plugIn(key, tab);
    tab.click("#start");
    tab.waitForURL(address -> address.contains("/account"));
    person.banner(tab).press("Done");

    assertThat(handoff.outcome().snapshot()).contains("Balance: 42");
  }

  /** Gives the tab Chromium's virtual authenticator, holding the person's passkey. */
  private void plugIn(KeyPair key, Page tab) {
    var session = person.context().newCDPSession(tab);
    session.send("WebAuthn.enable");
    var options =
        """
        {"options": {"protocol": "ctap2", "transport": "internal", "hasResidentKey": true,
                     "hasUserVerification": true, "isUserVerified": true}}""";
    var authenticator =
        session.send(
            "WebAuthn.addVirtualAuthenticator", JsonParser.parseString(options).getAsJsonObject());
    var credential =
        """
        {"credentialId": "AQID", "isResidentCredential": true, "rpId": "localhost",
         "userHandle": "BAUG", "signCount": 0, "privateKey": "%s"}"""
            .formatted(Base64.getEncoder().encodeToString(key.getPrivate().getEncoded()));
    authenticator.add("credential", JsonParser.parseString(credential));
    session.send("WebAuthn.addCredential", authenticator);
  }

  private boolean isSigned(Request request, KeyPair key) throws GeneralSecurityException {
    var base64 = Base64.getUrlDecoder();
    var clientData = base64.decode(request.parameter("clientDataJSON"));
    var answered =
        base64.decode(Json.parse(new String(clientData, UTF_8)).path("challenge").asText());
    var signature = Signature.getInstance("SHA256withECDSA");
    signature.initVerify(key.getPublic());
    signature.update(base64.decode(request.parameter("authenticatorData")));
    signature.update(MessageDigest.getInstance("SHA-256").digest(clientData));
    return signature.verify(base64.decode(request.parameter("signature")))
        && new String(answered, UTF_8).equals(challenge);
  }
}
