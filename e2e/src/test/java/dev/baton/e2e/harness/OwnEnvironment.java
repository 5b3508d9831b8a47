package dev.baton.e2e.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a test method, or all the methods of a class together, a relay and a browser that no other
 * spec uses. Starting them takes some seconds, so use it only for specs that need different
 * settings or that break the relay or the browser.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface OwnEnvironment {
  /** What the person chose when pairing. */
  Pairing pairing() default Pairing.ALL_SITES;

  /** Whether the spec starts with an agent, whose client has connected. */
  boolean agent() default true;

  /** Further flags of {@code baton serve}. */
  String[] serve() default {};

  /** Further flags of Chromium. */
  String[] chromium() default {};

  /** Whether the display has a window manager and a second program: see {@link Desktop}. */
  boolean desktop() default false;

  /**
   * Whether there is a {@link Phone}. The relay's links are then on {@code localhost}, which can
   * have passkeys, and the phone is added to the browser if that is paired.
   */
  boolean phone() default false;

  /**
   * Whether there is a {@link Cluster} with fixed routes. The spec's {@code relay} is then the one
   * that agents call. Chromium needs {@code --ignore-certificate-errors} for it.
   */
  boolean cluster() default false;

  /** Folders under {@code e2e/} with further unpacked extensions. */
  String[] extensions() default {};

  /** The choices on the pairing page. */
  enum Pairing {
    ALL_SITES,
    EACH_SITE,
    NOT_PAIRED
  }
}
