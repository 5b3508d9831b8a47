package dev.baton.server;

import dev.baton.url.WebUrl;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/**
 * The flags of {@code serve}. Each can also be given as an environment variable, {@code
 * --public-url} as {@code BATON_PUBLIC_URL}.
 */
public final class Settings {
  public static final String DEFAULT_URL = "http://127.0.0.1:7331";

  @Option(
      names = "--port",
      paramLabel = "PORT",
      defaultValue = "7331",
      description = "0 takes any free port. Default: 7331.")
  public int port;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      defaultValue = "127.0.0.1",
      description = "The address to listen on. Default: 127.0.0.1.")
  String host = "";

  @Option(
      names = "--public-url",
      paramLabel = "URL",
      description = "What links start with, where the relay is reached through a proxy.")
  @Nullable WebUrl publicUrl;

  @CommandLine.Mixin final ClusterSettings cluster = new ClusterSettings();

  @CommandLine.Mixin public final BrowserSettings browsers = new BrowserSettings();

  @CommandLine.Mixin public final NotifySettings notify = new NotifySettings();

  @Option(
      names = "--extension-id",
      paramLabel = "ID",
      split = ",",
      description = "Also accept the extension with this id. Repeatable.")
  public List<String> extensionIds = new ArrayList<>();

  @Option(
      names = "--handoff-ttl",
      paramLabel = "TIME",
      defaultValue = "30m",
      description = "How long a handoff waits to be opened, as 30m or 20s. Default: 30m.")
  public Duration handoffTtl = Duration.ZERO;

  @Option(
      names = "--page-retention",
      paramLabel = "TIME",
      defaultValue = "2h",
      description = "How long an idle page is kept. Default: 2h.")
  Duration pageRetention = Duration.ZERO;

  @Option(
      names = "--file-retention",
      paramLabel = "TIME",
      defaultValue = "1h",
      description = "How long a file is kept. Default: 1h.")
  public Duration fileRetention = Duration.ZERO;

  @Option(
      names = "--handoff-retention",
      paramLabel = "TIME",
      defaultValue = "7d",
      description = "How long an ended handoff is kept. Default: 7d.")
  Duration handoffRetention = Duration.ZERO;

  @Option(
      names = "--envelope-retention",
      paramLabel = "TIME",
      defaultValue = "7d",
      description = "How long an answer of ask can be run and reported on. Default: 7d.")
  Duration envelopeRetention = Duration.ZERO;

  @Option(
      names = "--audit-retention",
      paramLabel = "TIME",
      defaultValue = "90d",
      description = "How long an entry of the audit trail is kept. Default: 90d.")
  Duration auditRetention = Duration.ZERO;

  @Option(
      names = "--recipe-host",
      paramLabel = "HOST",
      split = ",",
      description = "Serve and crawl recipes for this local or private host. Repeatable.")
  List<String> recipeHosts = new ArrayList<>();

  @Option(names = "--no-crawl", description = "Never request a site in order to learn recipes.")
  boolean noCrawl;

  @Option(
      names = "--no-client-documents",
      description =
          "Do not offer OAuth's client ID metadata documents, so that hosted clients register instead.")
  boolean noClientDocuments;

  @Option(
      names = "--no-setup-link",
      description = "Print no sign-in link, for output that goes to a log. Use: baton console")
  public boolean noSetupLink;

  @Option(
      names = "--metrics-token",
      paramLabel = "TOKEN",
      description = "Serve /metrics, for Prometheus, to whoever sends this as a bearer token.")
  @Nullable String metricsToken;

  @Option(
      names = "--log-level",
      paramLabel = "LEVEL",
      description = "error, warn, info, or debug, which logs each call. Default: info.")
  public @Nullable LogLevel logLevel;

  @Option(
      names = "--stop-timeout",
      paramLabel = "TIME",
      defaultValue = "5s",
      converter = DurationOrZero.class,
      description = "How long calls may run on after a signal to stop. Default: 5s.")
  Duration stopTimeout = Duration.ZERO;

  @CommandLine.Mixin final LimitSettings limits = new LimitSettings();

  static final class DurationOrZero implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return text.strip().matches("0s?") ? Duration.ZERO : parseDuration(text);
    }
  }

  public static Duration parseDuration(String text) {
    Matcher parts = Pattern.compile("([1-9][0-9]{0,5})([smhd])").matcher(text.strip());
    if (!parts.matches()) {
      throw new CommandLine.TypeConversionException(
          "give a number and a unit, as in 20s, 30m, 2h or 7d");
    }
    return Duration.parse((parts.group(2).equals("d") ? "P" : "PT") + parts.group());
  }

  public static WebUrl parseUrl(String text) {
    return WebUrl.tryParse(text)
        .orElseThrow(
            () -> new CommandLine.TypeConversionException("give a whole http or https URL"));
  }
}
