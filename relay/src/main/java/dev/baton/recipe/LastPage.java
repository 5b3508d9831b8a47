package dev.baton.recipe;

/**
 * What a recipe's last page should look like. Each part is a {@link Template}, empty if unknown.
 *
 * @param locator an element that the page has
 */
public record LastPage(String url, String title, String locator) {}
