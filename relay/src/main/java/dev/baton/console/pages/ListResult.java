package dev.baton.console.pages;

import java.util.List;

/**
 * One page of a list.
 *
 * @param page the page shown, which is the last page if the filter asked for one beyond it
 * @param total how many rows match the filter, on all pages
 */
public record ListResult<T>(List<T> rows, Filter filter, int page, long total) {
  public long first() {
    return (page - 1L) * filter.size() + 1;
  }

  public long last() {
    return first() + rows.size() - 1;
  }

  /** The query that leads back to this page of the list. Empty for the unfiltered first page. */
  public String query() {
    return filter.isActive() || page > 1 ? queryOf(page) : "";
  }

  /** The query that leads to another page of the same list. */
  public String queryOf(int other) {
    return FormFields.buildQuery(
        "q", filter.search(), "workspace", filter.workspaceName(), "page", Integer.toString(other));
  }
}
