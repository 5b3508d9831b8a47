package dev.baton.console;

import com.google.common.io.Resources;
import dev.baton.protocol.SharedRules;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import java.util.List;
import java.util.Map;

/**
 * Routes that need no sign-in: styles, scripts and the practice handoff's page. The paired browser
 * opens that page, and the operator may be signed in only in another browser.
 */
public final class PublicPages implements Routes {
  private static final List<String> ASSETS =
      List.of(
          "console.css",
          "controls.css",
          "lists.css",
          "setup.css",
          "console.js",
          "forms.js",
          "live.js",
          "key.js");

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get(
        SharedRules.PRACTICE_PATH, context -> Html.send(context, "console/practice.jte", Map.of()));
    routes.get(
        SharedRules.PRACTICE_PATH + "/done",
        context -> Html.send(context, "console/practiceDone.jte", Map.of()));
    for (String name : ASSETS) {
      routes.get(
          "/assets/" + name,
          context ->
              context
                  .contentType(name.endsWith(".css") ? "text/css" : "text/javascript")
                  .result(Resources.toByteArray(Resources.getResource(PublicPages.class, name))));
    }
  }
}
