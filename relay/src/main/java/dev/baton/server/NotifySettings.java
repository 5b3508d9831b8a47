package dev.baton.server;

import dev.baton.failure.FailureException;
import dev.baton.notify.Format;
import dev.baton.notify.Webhook;
import dev.baton.url.WebUrl;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The flags that name a webhook, for {@code serve} and {@code notify test}. */
public final class NotifySettings {
  public static final String FORMATS =
      "slack, discord, teams, google-chat, mattermost, telegram, ntfy or json. Default: by the URL's host, or else json.";

  @Option(
      names = "--notify-url",
      paramLabel = "URL",
      description = "A webhook that is notified when a handoff waits.")
  public @Nullable WebUrl url;

  @Option(
      names = "--notify-format",
      paramLabel = "FORMAT",
      converter = FormatName.class,
      description = FORMATS)
  @Nullable Format format;

  public Optional<Webhook> webhook() {
    if (url == null && format != null) {
      throw FailureException.invalid(
          "--notify-format (or BATON_NOTIFY_FORMAT) is given without --notify-url.");
    }
    return Optional.ofNullable(url).map(given -> new Webhook(given, format));
  }

  public static final class FormatName implements CommandLine.ITypeConverter<Format> {
    @Override
    public Format convert(String text) {
      try {
        return Format.parse(text);
      } catch (FailureException e) {
        throw new CommandLine.TypeConversionException("give one of " + Format.names());
      }
    }
  }
}
