package dev.baton.monitoring;

import java.util.function.Supplier;

/** A metric that is read at each scrape. Its name is in Micrometer's form, with dots. */
public record Gauge(String name, String description, Supplier<Number> value) {}
