package dev.baton.console.pages;

/**
 * The template data of a page with one list. If there is only one workspace, the page has no
 * workspace field.
 */
public record ListPage<T>(ListResult<T> list, Choices workspaces) {}
