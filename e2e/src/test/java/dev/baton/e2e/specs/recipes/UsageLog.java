package dev.baton.e2e.specs.recipes;

import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;
import java.util.List;

/**
 * Records which controls a page's script reports as used. It uses GET, because {@code record} would
 * POST, which makes a step irreversible.
 */
record UsageLog(Site site) {
  /** Defines {@code used(what)}, which returns once the site has received the value. */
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
