package dev.baton.e2e.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.e2e.harness.Http;
import java.net.URLEncoder;

/** A real MediaWiki that anybody may edit, with the articles Apple, Cherry and Cherry pie. */
public final class MediaWiki extends Application {
  private static MediaWiki shared;

  private MediaWiki() {
    super("mediawiki", "wiki.example.org", "/index.php?title=Apple");
  }

  public static MediaWiki shared() {
    if (shared == null) {
      shared = new MediaWiki();
    }
    return shared;
  }

  /** An article's source, as the server has it. */
  public String wikitext(String title) {
    return Http.get(direct("/index.php?action=raw&title=" + URLEncoder.encode(title, UTF_8)))
        .body();
  }
}
