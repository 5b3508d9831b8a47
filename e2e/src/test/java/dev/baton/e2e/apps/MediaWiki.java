package dev.baton.e2e.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Unchecked;
import java.net.URLEncoder;
import java.nio.file.Files;

/** A real MediaWiki that anybody may edit, with the articles Apple, Cherry and Cherry pie. */
public final class MediaWiki extends Application {
  private static MediaWiki shared;

  private MediaWiki() {
    super("mediawiki", "wiki.example.org", "/index.php?title=Apple");
  }

  public static synchronized MediaWiki shared() {
    if (shared == null) {
      shared = new MediaWiki();
    }
    return shared;
  }

  /** Every page from the next request on is drawn in this skin. */
  public void useSkin(String name) {
    Unchecked.run(() -> Files.writeString(folder.resolve("skin"), name));
  }

  /** An article's source, as the server has it. */
  public String wikitext(String title) {
    return Http.get(direct("/index.php?action=raw&title=" + URLEncoder.encode(title, UTF_8)))
        .body();
  }
}
