package dev.baton.access;

/** The unit of isolation. */
public record Workspace(long id, String name) {}
