package dev.baton.e2e.specs.recipes;

import static dev.baton.e2e.harness.Response.html;
import static dev.baton.e2e.harness.Response.redirect;

import dev.baton.e2e.harness.Request;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;
import java.util.List;
import java.util.function.Supplier;

/** A small site to learn recipes on. A spec redesigns it by setting a field. */
final class Shop {
  static final String PASSWORD = "quince-jelly-77";

  volatile String searchForm =
      "<form action=/search><input id=q name=q aria-label=Search><button id=go>Go</button></form>";
  volatile String noteForm =
      """
      <form method=post action=/notes>
        <label>Subject <input id=subject name=subject required></label>
        <button id=send>Send note</button>
      </form>""";
  volatile String menu = "<a id=contact href=/contact>Contact</a> <a href=/help>Help</a>";
  volatile boolean wantsSignIn;

  private final Site site;

  Shop(Site site) {
    this.site = site;
    site.route("/", request -> page("Shop", searchForm));
    site.route("/help", request -> page("Help", "No help here."));
    site.route("/search", request -> results(request.parameter("q")));
    site.route("/contact", request -> guarded(request, () -> page("Contact", noteForm)));
    site.route("/notes", request -> redirect("/sent"));
    site.route("/sent", request -> page("Sent", "Thank you."));
    site.route(
        "/login",
        request ->
            request.method().equals("POST")
                ? redirect("/contact").header("Set-Cookie", "session=1")
                : page(
                    "Sign in",
                    """
                    <form method=post><label>User <input name=user></label>
                    <label>Password <input name=password type=password></label>
                    <button>Sign in</button></form>"""));
  }

  /** The bodies of the notes that have been sent. */
  List<String> notes() {
    return site.requests("/notes").stream().map(Request::body).toList();
  }

  Response results(String query) {
    return page("Results for " + query, "<p>Three kinds of " + query + " are in stock.");
  }

  Response page(String title, String main) {
    return html(
        "<title>%1$s</title><nav>%2$s</nav><main><h1>%1$s</h1>%3$s</main>"
            .formatted(title, menu, main));
  }

  private Response guarded(Request request, Supplier<Response> page) {
    boolean isSignedIn = request.headers().containsKey("Cookie");
    return wantsSignIn && !isSignedIn ? redirect("/login") : page.get();
  }
}
