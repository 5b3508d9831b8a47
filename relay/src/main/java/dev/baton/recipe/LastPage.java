package dev.baton.recipe;

/**
 * What a recipe's last page should look like. Each text is a {@link Template}, empty if unknown.
 *
 * @param locator an element that the page has
 * @param notUrl the URL of the form of the last irreversible step, if that step navigates away. If
 *     a run ends there, the site rejected the form. The name is stored: do not rename.
 * @param signedIn whether the page offered no sign-in when the recipe was learned. If so, a run
 *     that fails on a page that offers one counts as signed out, not broken.
 */
public record LastPage(String url, String title, String locator, String notUrl, boolean signedIn) {
  public LastPage(String url, String title, String locator) {
    this(url, title, locator, "", false);
  }

  public LastPage withNotUrl(String template) {
    return new LastPage(url, title, locator, template, signedIn);
  }

  public LastPage withSignedIn(boolean value) {
    return new LastPage(url, title, locator, notUrl, value);
  }

  /**
   * Whether reaching this page proves that the last irreversible step was taken. A title without a
   * URL does, because that is recorded only if the step changed the title and not the URL.
   */
  public boolean provesIrreversibleStep() {
    return !notUrl.isEmpty() || (url.isEmpty() && !title.isEmpty());
  }
}
