package dev.baton.e2e.apps;

import dev.baton.e2e.harness.Person;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The app on the person's phone: six-digit codes by RFC 6238. */
public record Authenticator(String base32Secret) {
  private static final String BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

  /** Enrols the account in two-factor authentication, and leaves the person signed out. */
  public static Authenticator enrol(Gitea gitea, Gitea.Account account, Person person)
      throws GeneralSecurityException {
    person.context().clearCookies();
    var tab = person.visit(gitea.url("/user/settings/security/two_factor/enroll"));
    tab.fill("#user_name", account.name());
    tab.fill("#password", account.password());
    tab.keyboard().press("Enter");
    var instruction = tab.getByText("Or enter the secret").textContent().strip();
    var authenticator = new Authenticator(instruction.substring(instruction.lastIndexOf(' ') + 1));
    tab.fill("#passcode", authenticator.code(0));
    // Not Enter: its keyup marks the form as changed again, and Gitea then asks before leaving.
    Person.button(tab, "Verify").click();
    tab.waitForURL(gitea.url("/user/settings/security"));
    person.context().clearCookies();
    tab.close();
    return authenticator;
  }

  /** The code of this half-minute, or of one {@code stepsAhead} later. */
  public String code(int stepsAhead) throws GeneralSecurityException {
    var step = Instant.now().getEpochSecond() / 30 + stepsAhead;
    var hmac = Mac.getInstance("HmacSHA1");
    hmac.init(new SecretKeySpec(key(), "HmacSHA1"));
    var hash = hmac.doFinal(ByteBuffer.allocate(8).putLong(step).array());
    var number = ByteBuffer.wrap(hash).getInt(hash[hash.length - 1] & 0xf) & Integer.MAX_VALUE;
    return "%06d".formatted(number % 1_000_000);
  }

  private byte[] key() {
    var key = new byte[base32Secret.length() * 5 / 8];
    for (var bit = 0; bit < key.length * 8; bit++) {
      var value = (BASE32.indexOf(base32Secret.charAt(bit / 5)) >> (4 - bit % 5)) & 1;
      key[bit / 8] |= (byte) (value << (7 - bit % 8));
    }
    return key;
  }
}
