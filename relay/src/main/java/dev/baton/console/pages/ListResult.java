package dev.baton.console.pages;

import java.util.List;

/**
 * One page of a list.
 *
 * @param page the one that is shown, which is the last if the filter asked for a later one
 * @param total how many rows the filter lets through, on all pages
 */
public record ListResult<T>(List<T> rows, Filter filter, int page, long total) {
  public long first() {
    return (page - 1L) * filter.size() + 1;
  }

  public long last() {
    return first() + rows.size() - 1;
  }

  /** The query that leads back to this page of the list. Empty for the list's plain address. */
  public String query() {
    return filter.narrows() || page > 1 ? queryOf(page) : "";
  }

  /** The query that leads to another page of the same list. */
  public String queryOf(int other) {
    return FormFields.query(
        "q", filter.search(), "workspace", filter.workspaceName(), "page", Integer.toString(other));
  }
}
