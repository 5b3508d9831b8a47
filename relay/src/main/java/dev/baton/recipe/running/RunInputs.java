package dev.baton.recipe.running;

import dev.baton.failure.FailureException;
import dev.baton.files.StoredFile;
import dev.baton.protocol.SharedRules;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A value for each of a recipe's parameters.
 *
 * @param given the values as the agent gave them, with the defaults
 * @param files the files, by parameter name
 */
record RunInputs(Map<String, String> given, Map<String, StoredFile> files) {
  /** For recipes that were stored before parameters were marked as secret. */
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)pass(word|phrase|code)|secret|token|card_n|(^|_)(pin|cv[cv]|t?otp|key)($|_)|(security|verification)_code");

  /**
   * Fails with {@code invalid_argument} unless the values fit the recipe.
   *
   * @param fallback the values for the parameters that {@code given} omits
   */
  static RunInputs of(
      Recipe recipe,
      Map<String, String> fallback,
      Map<String, String> given,
      Function<String, StoredFile> findFile) {
    List<String> names = recipe.parameterNames();
    if (!names.containsAll(given.keySet()) || !names.containsAll(fallback.keySet())) {
      throw FailureException.invalid(
          names.isEmpty()
              ? "This recipe takes no inputs."
              : "This recipe's inputs are " + String.join(", ", names) + ", and no others.");
    }
    var values = new HashMap<>(fallback);
    values.putAll(given);
    recipe.parameters().stream()
        .filter(parameter -> !parameter.defaultValue().isEmpty())
        .forEach(parameter -> values.putIfAbsent(parameter.name(), parameter.defaultValue()));
    List<String> missing = names.stream().filter(name -> !values.containsKey(name)).toList();
    if (!missing.isEmpty()) {
      throw FailureException.invalid(
          "inputs needs a value for " + String.join(", ", missing) + ".");
    }
    recipe.steps().forEach(step -> requireQuotesIntact(step, values));
    var files = new HashMap<String, StoredFile>();
    recipe.parameters().stream()
        .filter(Recipe.Parameter::file)
        .forEach(
            each -> files.put(each.name(), findFile.apply(values.getOrDefault(each.name(), ""))));
    return new RunInputs(values, files);
  }

  /** How a field escapes a quote is unknown, so a value may not end the quotes around it. */
  private static void requireQuotesIntact(Step step, Map<String, String> values) {
    for (String name : Template.namesIn(step.value())) {
      String before = step.value().substring(0, step.value().indexOf("{" + name + "}"));
      String value = values.getOrDefault(name, "");
      for (char quote : new char[] {'\'', '"', '`'}) {
        // An apostrophe within a word opens nothing.
        long count =
            before.replaceAll("(?<=\\p{L})'(?=\\p{L})", "").chars().filter(c -> c == quote).count();
        if (step.action().entersText()
            && count % 2 == 1
            && (value.indexOf(quote) >= 0 || value.endsWith("\\"))) {
          throw FailureException.invalid(
              "The recipe types %s between %s quotes, which this value would end. Do this one by hand."
                  .formatted(name, quote));
        }
      }
    }
  }

  /** The values for templates, in which a file stands as its name. */
  Map<String, String> texts() {
    var texts = new HashMap<>(given);
    files.forEach((name, file) -> texts.put(name, file.name()));
    return texts;
  }

  static boolean isSecret(Recipe.Parameter parameter) {
    return parameter.secret() || SECRET_NAME.matcher(parameter.name()).find();
  }

  /** A text for the person: the template with its values, then the values that it lacks. */
  String show(Recipe recipe, String template) {
    Map<String, String> shown = texts();
    recipe.parameters().stream()
        .filter(RunInputs::isSecret)
        .forEach(each -> shown.put(each.name(), SharedRules.MASK));
    return Template.fillText(template, shown)
        + recipe.parameterNames().stream()
            .filter(name -> !Template.namesIn(template).contains(name))
            .map(name -> "; " + name + ": " + shown.get(name))
            .collect(Collectors.joining());
  }

  @Override
  public String toString() {
    return "inputs " + given.keySet();
  }
}
