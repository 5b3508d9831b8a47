package dev.baton.recipe.matching.evaluation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.baton.recipe.matching.Candidate;
import dev.baton.recipe.matching.Wording;
import dev.baton.recipe.matching.evaluation.Inputs.Example;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A random split of one site's tasks: one example of each template is stored as a recipe, and the
 * others are asked. 30% of the template groups are absent: they get no recipe, and all their tasks
 * are asked.
 *
 * @param stored the recipes, each with its group as its id
 */
record Split(String site, List<Candidate<String>> stored, List<Example> asked) {
  private static final double ABSENT_SHARE = 0.3;

  /** A file of tasks does not say which of them write. All do, unless a sentence starts so. */
  private static final Pattern READS =
      Pattern.compile(
          "(?i)(?:^|[.,] )(?:please |help me |i want to )?(?:wh(?:at|ich|o|en|ere|y)|how|is|are|do|does|did"
              + "|show|tell|get|give me|list|find|look|lookup|search|view|see|display|present|provide|check|checkout"
              + "|browse|read|go to|pull up|open(?! an? )|compare|count|measure|summari[sz]e)\\b");

  static List<Split> of(List<Example> examples, Function<Example, String> groups, int seeds) {
    var splits = new ArrayList<Split>();
    for (int seed = 1; seed <= seeds; seed++) {
      var random = new Random(seed);
      groupBy(Example::site, examples).forEach(site -> splits.add(draw(site, groups, random)));
    }
    return splits;
  }

  private static Split draw(List<Example> site, Function<Example, String> groups, Random random) {
    List<List<Example>> all = groupBy(groups, site);
    Collections.shuffle(all, random);
    int absent = (int) Math.round(ABSENT_SHARE * all.size());
    var stored = new ArrayList<Candidate<String>>();
    var asked = new ArrayList<Example>();
    all.subList(0, absent).forEach(asked::addAll);
    for (List<Example> group : all.subList(absent, all.size())) {
      for (List<Example> template : groupBy(Example::template, group)) {
        stored.add(recipe(template.remove(random.nextInt(template.size())), groups));
        asked.addAll(template);
      }
    }
    return new Split(site.get(0).site(), stored, asked);
  }

  private static Candidate<String> recipe(Example example, Function<Example, String> groups) {
    String wording = Wording.of(example.intent(), example.values());
    List<String> parameters = List.copyOf(example.values().keySet());
    boolean writes = !READS.matcher(wording).find();
    return new Candidate<>(groups.apply(example), wording, parameters, writes);
  }

  private static List<List<Example>> groupBy(
      Function<Example, String> key, List<Example> examples) {
    return new ArrayList<>(
        examples.stream().collect(groupingBy(key, TreeMap::new, toList())).values());
  }
}
