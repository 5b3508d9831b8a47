package dev.baton.cli;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the password of a database URL in the wrong place out of messages and file names. */
final class SecretArguments {
  static final String MISPLACED_MESSAGE =
      "A PostgreSQL URL belongs only in --database or BATON_DATABASE.";

  private static final Pattern DATABASE_URL =
      Pattern.compile("(?i)(?!--database=)(--?[\\w-]+=)?(jdbc:)?postgres(ql)?://");
  private static final Pattern URL_WITH_PASSWORD = Pattern.compile("(?is)(?<=:)/.*(@|password=).*");

  private SecretArguments() {}

  static boolean isDatabaseUrl(String word) {
    return DATABASE_URL.matcher(word).lookingAt();
  }

  static boolean hasMisplacedUrl(List<String> args) {
    for (int i = 0; i < args.size(); i++) {
      if (isDatabaseUrl(args.get(i)) && (i == 0 || !args.get(i - 1).equals("--database"))) {
        return true;
      }
    }
    return false;
  }

  /** Of each URL in {@code args} that may hold a password, leaves only the scheme. */
  static String hideIn(String message, String... args) {
    for (String word : args) {
      Matcher secret = URL_WITH_PASSWORD.matcher(word);
      if (secret.find()) {
        message = message.replace(secret.group(), "//...");
      }
    }
    return message;
  }
}
