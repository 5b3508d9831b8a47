package dev.baton.console.pages;

/** What a page with one list shows. With one workspace, no column or field asks for it. */
public record ListPage<T>(ListResult<T> list, Choices workspaces) {}
