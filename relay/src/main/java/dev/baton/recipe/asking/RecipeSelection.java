package dev.baton.recipe.asking;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.matching.Candidate;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.Ranking;
import dev.baton.recipe.matching.Ranking.Match;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The result of choosing among a site's recipes for a question. */
sealed interface RecipeSelection {
  int MAX_CANDIDATES = 5;

  /**
   * {@code sure} is false for a borderline match, and for one outside the hinted part of the site.
   */
  record Selected(StoredRecipe stored, Map<String, String> values, boolean sure)
      implements RecipeSelection {}

  record Unusable(String reason) implements RecipeSelection {}

  record Ambiguous(List<PathScope> scopes) implements RecipeSelection {}

  record NoMatch(List<Answer.Candidate> nearest) implements RecipeSelection {}

  /**
   * Ranks the recipes in the hinted scope first. Without a sure match there, recipes from elsewhere
   * on the site may be served too, unless they write.
   */
  static RecipeSelection select(List<StoredRecipe> recipes, Question question, Matcher matcher) {
    Function<List<StoredRecipe>, Ranking<StoredRecipe>> rank =
        pool -> matcher.rank(question.task(), question.site().site().host(), candidates(pool));
    Optional<StoredRecipe> picked =
        recipes.stream().filter(stored -> stored.id().equals(question.picked())).findFirst();
    if (picked.isPresent()) {
      return selectPicked(picked.get(), rank.apply(List.of(picked.get())));
    }
    PathScope hint = question.hint();
    List<StoredRecipe> near =
        recipes.stream().filter(stored -> overlapsHint(stored, hint)).toList();
    Ranking<StoredRecipe> ranking = rank.apply(near);
    if (!ranking.sure() && near.size() < recipes.size()) {
      ranking = rank.apply(recipes);
    }
    List<Match<StoredRecipe>> ties =
        question.picked() != null
            ? List.of()
            : ranking.ties().stream()
                .filter(tie -> overlapsHint(tie.id(), hint) || !tie.id().recipe().writes())
                .toList();
    if (ties.isEmpty()) {
      return new NoMatch(
          ranking.matches().stream()
              .filter(match -> unusableReason(match.id()).isEmpty())
              .limit(MAX_CANDIDATES)
              .map(match -> new Answer.Candidate(match.id(), match.values()))
              .toList());
    }
    List<Match<StoredRecipe>> usable =
        ties.stream().filter(tie -> unusableReason(tie.id()).isEmpty()).toList();
    return usable.isEmpty()
        ? new Unusable(unusableReason(ties.get(0).id()).orElseThrow())
        : breakTie(usable, hint, ranking.sure());
  }

  /** The agent chose this recipe, so it is served however poorly the task's words match. */
  private static RecipeSelection selectPicked(StoredRecipe stored, Ranking<StoredRecipe> ranking) {
    Map<String, String> values =
        ranking.matches().stream().findFirst().map(Match::values).orElse(Map.of());
    return unusableReason(stored)
        .<RecipeSelection>map(Unusable::new)
        .orElseGet(() -> new Selected(stored, values, ranking.sure()));
  }

  /**
   * Prefers the narrowest scope that contains the hint; else, among matches from the most trusted
   * source, the one whose scope contains all the others.
   */
  private static RecipeSelection breakTie(
      List<Match<StoredRecipe>> ties, PathScope hint, boolean sure) {
    List<Match<StoredRecipe>> near =
        ties.stream().filter(tie -> overlapsHint(tie.id(), hint)).toList();
    List<Match<StoredRecipe>> pool = near.isEmpty() ? ties : near;
    Recipe.Source trusted =
        pool.stream().map(tie -> tie.id().recipe().source()).sorted().findFirst().orElseThrow();
    List<Match<StoredRecipe>> best =
        pool.stream().filter(tie -> tie.id().recipe().source() == trusted).toList();
    return pool.stream()
        .filter(tie -> scopeOf(tie).depth() > 0 && scopeOf(tie).contains(hint))
        .max(comparingInt(tie -> scopeOf(tie).depth()))
        .or(
            () ->
                best.stream()
                    .filter(
                        tie ->
                            best.stream().allMatch(other -> scopeOf(tie).contains(scopeOf(other))))
                    .findFirst())
        .<RecipeSelection>map(tie -> new Selected(tie.id(), tie.values(), sure && !near.isEmpty()))
        .orElseGet(
            () ->
                new Ambiguous(
                    pool.stream()
                        .map(RecipeSelection::scopeOf)
                        .filter(scope -> scope.depth() > 0)
                        .distinct()
                        .toList()));
  }

  /** Sorts the most trusted first, since the matcher keeps this order for equal scores. */
  private static List<Candidate<StoredRecipe>> candidates(List<StoredRecipe> recipes) {
    return recipes.stream()
        .sorted(
            comparing((StoredRecipe stored) -> stored.recipe().source())
                .thenComparing(stored -> stored.health() != RecipeHealth.PROVEN))
        .flatMap(
            stored -> {
              Recipe recipe = stored.recipe();
              List<String> parameters = recipe.parameterNames();
              Map<String, List<String>> options =
                  recipe.parameters().stream()
                      .filter(each -> !each.options().isEmpty())
                      .collect(Collectors.toMap(Recipe.Parameter::name, Recipe.Parameter::options));
              return recipe.wordings().stream()
                  .map(
                      wording ->
                          new Candidate<>(stored, wording, parameters, recipe.writes(), options));
            })
        .toList();
  }

  private static Optional<String> unusableReason(StoredRecipe stored) {
    return stored.health() == RecipeHealth.QUARANTINED
        ? Optional.of("is quarantined, after failing repeatedly")
        : RecipeRules.check(stored.recipe()).map(problem -> "fails validation (" + problem + ")");
  }

  private static boolean overlapsHint(StoredRecipe stored, PathScope hint) {
    PathScope scope = stored.recipe().scope();
    return scope.contains(hint) || hint.contains(scope);
  }

  private static PathScope scopeOf(Match<StoredRecipe> match) {
    return match.id().recipe().scope();
  }
}
