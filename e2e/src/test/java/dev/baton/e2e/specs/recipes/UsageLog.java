package dev.baton.e2e.specs.recipes;

import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;
import java.util.List;

/**
 * What a page's script says was used. {@code record} would POST, which makes a step irreversible.
 */
record UsageLog(Site site) {
  /** Defines {@code used(what)}, which returns once the site has been told. */
  static final String SCRIPT =
      """
      <script>
        function used(what) {
          const request = new XMLHttpRequest();
          request.open('GET', `/used?what=${encodeURIComponent(what)}&once=${Math.random()}`, false);
          request.send();
        }
      </script>""";

  UsageLog {
    site.route("/used", request -> Response.text("text/plain", "Noted"));
  }

  List<String> all() {
    return site.requests("/used").stream().map(request -> request.parameter("what")).toList();
  }
}
