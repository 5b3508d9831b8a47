package dev.baton.protocol;

import org.jspecify.annotations.Nullable;

/**
 * A page's URL, title and status, such as after an action.
 *
 * @param url only the origin, if the page cannot be read
 * @param status the HTTP status of its document; 0 if unknown
 * @param readable false outside the identity, and on the browser's own error page
 */
public record PageInfo(
    String url, String title, int status, boolean readable, PageView.@Nullable Wall needsPerson) {}
