package dev.baton.server;

import static java.util.Objects.requireNonNullElse;

/** Baton's version, from the jar's manifest. */
public final class Version {
  public static final String CURRENT =
      requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");

  private Version() {}
}
