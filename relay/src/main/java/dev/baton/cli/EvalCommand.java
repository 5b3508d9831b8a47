package dev.baton.cli;

import static java.util.Objects.requireNonNull;

import dev.baton.failure.FailureException;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.ModelState;
import dev.baton.recipe.matching.evaluation.Evaluation;
import dev.baton.recipe.matching.evaluation.Inputs;
import dev.baton.recipe.matching.evaluation.Inputs.Example;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton recipes eval}. */
@CommandLine.Command(name = "eval", description = "Measure the matcher on a file of tasks.")
final class EvalCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "JSON lines: site, template_id, intent, values, reworded.")
  private Path file = Path.of("");

  @Option(
      names = "--merged",
      paramLabel = "FILE",
      description = "Templates that mean the same: JSON with groups of site and template_ids.")
  private @Nullable Path merged;

  @Option(
      names = "--paraphrases",
      paramLabel = "FILE",
      description = "JSON lines: site, template_id, task.")
  private @Nullable Path paraphrases;

  @Option(
      names = "--opposites",
      paramLabel = "FILE",
      description = "JSON lines: stored, values, asked.")
  private @Nullable Path opposites;

  @Option(names = "--splits", paramLabel = "N", description = "Seeded splits. Default: 20.")
  private int splits = 20;

  @Option(names = "--without-model", description = "Match by words alone.")
  private boolean withoutModel;

  @CommandLine.ParentCommand private @Nullable RecipeCommands recipes;

  @Override
  public void run() {
    if (splits < 1 || splits > 100) {
      throw FailureException.invalid("--splits must be from 1 to 100.");
    }
    List<Example> tasks = Inputs.examples(file, "intent");
    List<Example> paraphrased =
        paraphrases == null ? List.of() : Inputs.examples(paraphrases, "task");
    List<Inputs.Opposite> pairs = opposites == null ? List.of() : Inputs.opposites(opposites);
    for (Example example : paraphrased) {
      if (tasks.stream().noneMatch(task -> task.site().equals(example.site()))) {
        throw FailureException.invalid(
            "%s names the site \"%s\", which has no task in %s."
                .formatted(paraphrases, example.site(), file));
      }
    }
    try (var matcher = withoutModel ? Matcher.withoutModel("as asked") : Matcher.withModel()) {
      String method =
          matcher.model().join() instanceof ModelState.Unavailable unavailable
              ? "words alone (" + unavailable.reason() + ")"
              : "words and the embedding model";
      var evaluation = new Evaluation(matcher);
      var rows = new ArrayList<Map<String, Object>>();
      if (merged != null) {
        rows.addAll(
            evaluation.figures("merged", Inputs.groups(merged), tasks, paraphrased, splits));
      }
      rows.addAll(evaluation.figures("unmerged", Example::template, tasks, paraphrased, splits));
      if (rows.isEmpty()) {
        throw FailureException.invalid(
            file + " leaves nothing to ask: it needs two tasks of one site.");
      }
      Evaluation.Opposites oppositeResults = evaluation.evaluateOpposites(pairs);
      var json = new LinkedHashMap<String, Object>();
      json.put("tasks", tasks.size());
      json.put("splits", splits);
      json.put("matched_by", method);
      json.put("figures", rows);
      json.put("opposites", oppositeResults);
      String text =
          "%d tasks, %d splits, matched by %s. Shares are in percent.%n%n%s"
              .formatted(tasks.size(), splits, method, Table.of(rows));
      requireNonNull(recipes)
          .context
          .print(json, pairs.isEmpty() ? text : text + describe(oppositeResults));
    }
  }

  private static String describe(Evaluation.Opposites opposites) {
    return "%n%nOpposites served: %d of %d.".formatted(opposites.served(), opposites.asked())
        + (opposites.exchanged() == 0
            ? ""
            : " Another %d only exchange two values, and got the recipe with the values exchanged."
                .formatted(opposites.exchanged()));
  }
}
