package dev.baton.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Properties;
import java.util.regex.Pattern;

/** Handles differences between operating systems in text encoding and shell quoting. */
final class Terminal {
  static final String GARBLED_MESSAGE =
      "An argument or a folder's name has letters that this locale cannot read. Use a UTF-8 locale, such as LC_ALL=C.UTF-8.";

  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\p{L}\\p{N}_./:+@-]+");
  private static final Pattern NEEDS_NO_QUOTES_ON_WINDOWS =
      Pattern.compile("[\\p{L}\\p{N}_./:+\\\\-]+");

  private Terminal() {}

  /**
   * The charset for an output stream. A console gets its own code page, which on Windows differs
   * from the system's. A file, a pipe or a terminal without a locale gets UTF-8, as JSON requires.
   *
   * @param stream {@code stdout} or {@code stderr}
   */
  static Charset charsetOf(String stream, Properties system) {
    // Java 17 names an encoding only for a console. From 19 on, a pipe has the system's.
    String name = system.getProperty("sun." + stream + ".encoding");
    if (name == null) {
      name = system.getProperty(stream + ".encoding");
      if (name == null || name.equals(system.getProperty("native.encoding"))) {
        return UTF_8;
      }
    }
    try {
      Charset console = Charset.forName(name);
      return console.equals(US_ASCII) ? UTF_8 : console;
    } catch (IllegalArgumentException unknown) {
      return UTF_8;
    }
  }

  /**
   * Whether the JVM failed to decode characters of {@code text} when it read them from the system.
   */
  static boolean isGarbled(String text) {
    return text.contains("\uFFFD");
  }

  static String quoted(String word) {
    return quoted(word, System.getProperty("os.name"));
  }

  /** Quotes {@code word} for that operating system's shell. */
  static String quoted(String word, String osName) {
    if (osName.startsWith("Windows")) {
      return NEEDS_NO_QUOTES_ON_WINDOWS.matcher(word).matches() ? word : '"' + word + '"';
    }
    return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /**
   * The command that started Baton: the launcher script's name, or {@code java -jar} and the jar.
   */
  static String launcher(Properties system) {
    String osName = system.getProperty("os.name");
    String launcher = system.getProperty("baton.command");
    if (launcher != null) {
      return quoted(launcher, osName);
    }
    String jar = system.getProperty("java.class.path");
    boolean asJar = system.getProperty("sun.java.command", "").startsWith(jar);
    return asJar ? "java -jar " + quoted(jar, osName) : "baton";
  }
}
