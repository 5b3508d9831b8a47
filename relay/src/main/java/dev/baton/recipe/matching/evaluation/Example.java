package dev.baton.recipe.matching.evaluation;

import java.util.Map;

/** One row of a file of tasks. {@code reworded} is empty where the row has none. */
public record Example(
    String site, String template, String intent, Map<String, String> values, String reworded) {}
