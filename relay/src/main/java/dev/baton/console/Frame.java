package dev.baton.console;

/**
 * What the layout and the forms of every signed-in page need.
 *
 * @param path the page's own, without its query
 */
public record Frame(String path, String formToken) {}
