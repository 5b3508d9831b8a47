package dev.baton.recipe;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to do one task on one site. A recipe is data: it holds no script, and no value of a parameter
 * but the default of a fixed choice. {@link RecipeRules} says whether it may be stored and served.
 *
 * @param title shown to agents and operators
 * @param wordings ways to phrase the task, as {@link Template}s; defaults to the title
 * @param fastestPath a URL template that does the whole task, also called the shortcut
 * @param crawledFrom the URL where the crawler found the recipe, else empty
 */
public record Recipe(
    @JsonSetter(nulls = Nulls.FAIL) RecipeSite site,
    @JsonSetter(nulls = Nulls.FAIL) PathScope scope,
    String title,
    List<String> wordings,
    List<Parameter> parameters,
    @JsonSetter(nulls = Nulls.SET) @Nullable String fastestPath,
    List<Step> steps,
    @JsonSetter(nulls = Nulls.SET) @Nullable LastPage lastPage,
    @JsonSetter(nulls = Nulls.FAIL) Source source,
    String crawledFrom) {
  /**
   * An input whose value differs from one run to the next.
   *
   * @param defaultValue used if a run gives none; empty if a value is required
   * @param options the fixed choices that the site offered
   * @param file whether the input is a file
   * @param secret whether it goes into a secret field, such as a password
   */
  public record Parameter(
      String name,
      String description,
      @JsonProperty("default") String defaultValue,
      List<String> options,
      boolean file,
      boolean secret) {
    public Parameter(String name, String description) {
      this(name, description, "", List.of(), false, false);
    }
  }

  /** Where a recipe comes from, the most trusted first. */
  public enum Source {
    LEARNED,
    CRAWLED,
    IMPORTED;

    @Override
    public String toString() {
      return Ascii.toLowerCase(name());
    }
  }

  public Recipe {
    wordings = wordings.isEmpty() ? List.of(title) : List.copyOf(wordings);
    parameters = List.copyOf(parameters);
    steps = List.copyOf(steps);
  }

  /** Creates a recipe for the whole site. Set the other fields with the {@code with} methods. */
  public static Recipe of(
      RecipeSite site, Source source, String title, List<Parameter> parameters, List<Step> steps) {
    return new Recipe(
        site, PathScope.WHOLE_SITE, title, List.of(), parameters, null, steps, null, source, "");
  }

  /**
   * Identifies the task: a recipe replaces another with the same key. Case and parameter names in
   * the title are ignored.
   */
  public String task() {
    String words =
        CharMatcher.whitespace()
            .trimAndCollapseFrom(
                Template.replaceParameters(title, "{}").toLowerCase(Locale.ROOT), ' ');
    return String.join(" ", site.name(), scope.pattern(), source.toString(), words);
  }

  public List<String> parameterNames() {
    return parameters.stream().map(Parameter::name).toList();
  }

  public boolean startsByNavigating() {
    return fastestPath != null
        || (!steps.isEmpty() && steps.get(0).action() == Step.Action.NAVIGATE);
  }

  public boolean writes() {
    return steps.stream().anyMatch(Step::irreversible);
  }

  public Recipe withScope(PathScope part) {
    return new Recipe(
        site, part, title, wordings, parameters, fastestPath, steps, lastPage, source, crawledFrom);
  }

  public Recipe withWordings(List<String> all) {
    return new Recipe(
        site, scope, title, all, parameters, fastestPath, steps, lastPage, source, crawledFrom);
  }

  /** At the limit, the oldest wordings give way, except the first. */
  public Recipe withMoreWordings(List<String> more) {
    var all = new ArrayList<>(Stream.concat(wordings.stream(), more.stream()).distinct().toList());
    all.subList(1, 1 + Math.max(all.size() - RecipeRules.MAX_WORDINGS, 0)).clear();
    return withWordings(all);
  }

  public Recipe withFastestPath(@Nullable String template) {
    return new Recipe(
        site, scope, title, wordings, parameters, template, steps, lastPage, source, crawledFrom);
  }

  public Recipe withLastPage(@Nullable LastPage page) {
    return new Recipe(
        site, scope, title, wordings, parameters, fastestPath, steps, page, source, crawledFrom);
  }

  public Recipe withCrawledFrom(String url) {
    return new Recipe(
        site, scope, title, wordings, parameters, fastestPath, steps, lastPage, source, url);
  }

  public Recipe withSteps(List<Step> all) {
    return new Recipe(
        site, scope, title, wordings, parameters, fastestPath, all, lastPage, source, crawledFrom);
  }

  /** Replaces the step at {@code index}, counted from 0. */
  public Recipe withStep(int index, Step step) {
    var all = new ArrayList<>(steps);
    all.set(index, step);
    return withSteps(all);
  }
}
