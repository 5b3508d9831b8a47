package dev.baton.recipe;

/**
 * What a recipe's last page should look like. Each text is a {@link Template}, empty if unknown.
 *
 * @param locator an element that the page has
 * @param notUrl the URL of the form of the last irreversible step, if that step navigates away. If
 *     a run ends there, the site rejected the form.
 * @param signedIn whether the page offered no way to sign in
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

  /** Whether reaching this page proves that the last irreversible step was taken. */
  public boolean provesIrreversibleStep() {
    return !notUrl.isEmpty() || (url.isEmpty() && !title.isEmpty());
  }
}
