package dev.baton.web;

import io.javalin.config.RoutesConfig;

/** A group of routes that registers itself with Javalin. */
public interface Routes {
  void addTo(RoutesConfig routes);
}
