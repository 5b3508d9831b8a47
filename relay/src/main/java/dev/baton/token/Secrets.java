package dev.baton.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.security.SecureRandom;

/**
 * Generates random ids and secrets. They use only letters and digits, so that chat apps do not
 * alter them and a double click selects them whole.
 */
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final BaseEncoding LETTERS = BaseEncoding.base32().lowerCase().omitPadding();

  private Secrets() {}

  /** 60 bits: an id is not a credential, and each character costs the agent tokens. */
  public static String newId(String prefix) {
    return prefix + LETTERS.encode(bytes(8)).substring(0, 12);
  }

  /** 160 bits. */
  public static String newSecret(String prefix) {
    return prefix + LETTERS.encode(bytes(20));
  }

  /**
   * The hash to store for a secret. Secrets are too long to guess, so it needs no salt or slow
   * hash.
   */
  public static String hash(String secret) {
    return Hashing.sha256().hashString(secret, UTF_8).toString();
  }

  public static byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }
}
