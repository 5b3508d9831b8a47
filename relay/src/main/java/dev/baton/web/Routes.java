package dev.baton.web;

import io.javalin.config.RoutesConfig;

/** A family of routes. */
public interface Routes {
  void addTo(RoutesConfig routes);
}
