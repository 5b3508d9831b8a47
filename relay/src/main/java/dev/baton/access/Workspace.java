package dev.baton.access;

/** A group of browsers, identities and recipes that only agents with a role in it can use. */
public record Workspace(long id, String name) {}
