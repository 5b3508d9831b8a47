package dev.baton.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.security.SecureRandom;

/** Random ids and secrets, in letters and digits so that they survive a chat or a double click. */
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final BaseEncoding LETTERS = BaseEncoding.base32().lowerCase().omitPadding();

  private Secrets() {}

  /** 60 bits: an id is no credential, and an agent pays for each character. */
  public static String newId(String prefix) {
    return prefix + LETTERS.encode(bytes(8)).substring(0, 12);
  }

  /** 160 bits. */
  public static String newSecret(String prefix) {
    return prefix + LETTERS.encode(bytes(20));
  }

  /**
   * What is stored of a secret. It is too long to guess, so the hash need not be slow or salted.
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
