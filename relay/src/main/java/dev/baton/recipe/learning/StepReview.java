package dev.baton.recipe.learning;

import dev.baton.failure.FailureException;
import dev.baton.protocol.ActionDetails;
import dev.baton.protocol.PageCommand.TextEnd;
import dev.baton.recipe.Step;
import dev.baton.recipe.learning.StepBuilder.Built;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Describes a recipe's steps for its teacher. None of these texts is stored.
 *
 * @param numbers each candidate's number, which stays the same when other steps are skipped
 */
record StepReview(List<Built> built, Map<CandidateStep, Integer> numbers) {
  List<String> steps() {
    return built.stream().map(each -> numberOf(each) + ". " + wordsOf(each.step())).toList();
  }

  void requireOpenedTabs() {
    for (Built each : built) {
      if (each.step().tab() < 0) {
        throw FailureException.invalid(
            "Step %d (%s) is in a tab that no earlier step was seen to open. Leave out that tab's steps with skip, or do the task in one tab."
                .formatted(numberOf(each), wordsOf(each.step())));
      }
    }
  }

  List<String> warnings(List<CandidateStep> leftOut) {
    var warnings = new ArrayList<String>();
    var writes = new ArrayList<String>();
    for (Built each : built) {
      String step = "Step " + numberOf(each) + ": ";
      if (!each.warning().isEmpty()) {
        warnings.add(step + each.warning());
      }
      if (each.candidate().wasRefused()) {
        warnings.add(
            step + "The page showed an error after it. A run that meets this error fails.");
      }
      if (each.step().irreversible() && each.candidate().entry().mutated()) {
        writes.add(String.valueOf(numberOf(each)));
      }
    }
    if (writes.size() > 1) {
      warnings.add(
          "Steps %s each change something on the site. Check that all belong to this task."
              .formatted(String.join(", ", writes)));
    }
    for (CandidateStep each : leftOut) {
      String what =
          each.isRead() ? "A read of “" + each.pageInfo().title() : "The use of “" + each.name();
      String why = each.didNothing() ? "it changed nothing." : "the work went on elsewhere.";
      warnings.add(what + "” is left out, as " + why);
    }
    return warnings.stream().distinct().toList();
  }

  private int numberOf(Built each) {
    return numbers.getOrDefault(each.candidate(), 0);
  }

  private String wordsOf(Step step) {
    ActionDetails details = step.detailsOrNone();
    String element = step.description().isEmpty() ? step.locator() : "“" + step.description() + "”";
    if (step.isByPosition()) {
      element = step.description().replace("The entry", "the entry");
    } else if (step.locator().contains("{") && !element.contains("{")) {
      element += " in the row of " + step.locator().replaceAll("(?s).*?(\\{[^}]+}).*", "$1");
    }
    String awaited = step.value().isEmpty() ? step.url() + element : "“" + step.value() + "”";
    String action =
        switch (step.action()) {
          case NAVIGATE -> "Open " + step.url();
          case CLICK -> "Click " + element;
          case DOUBLE_CLICK -> "Double-click " + element;
          case RIGHT_CLICK -> "Right-click " + element;
          case HOVER -> "Point at " + element;
          case FILL -> "Set " + element + " to “" + step.value() + "”";
          case TYPE -> "Type “" + step.value().replace("\n", "\\n") + "”" + placeOf(step, element);
          case UPLOAD -> "Give the file " + fileOf(step) + " to " + element;
          case PRESS_KEY ->
              "Press "
                  + step.key()
                  + (details.count() == null ? "" : " " + details.count() + " times")
                  + (element.isEmpty() ? "" : " in " + element);
          case DRAG ->
              "Drag "
                  + element
                  + (details.by() == null
                      ? " to " + secondOf(step)
                      : " by %d,%d pixels"
                          .formatted(Math.round(details.by().x()), Math.round(details.by().y())));
          case EXTRACT ->
              "Extract "
                  + (details.maxRows() == null ? "the" : "up to " + details.maxRows())
                  + " rows of "
                  + (element.isEmpty() ? "the page" : element)
                  + (step.second() == null ? "" : ", following " + secondOf(step));
          case SAVE -> "Save the page as " + details.format();
          case WAIT_FOR -> "Wait for " + awaited;
          case WAIT_GONE -> "Wait until " + awaited + " is gone";
          case READ -> "Read " + (element.isEmpty() ? "the page" : element);
          case HANDOFF -> "The person: " + step.description();
        };
    return action
        + (step.tab() > 0 ? ", in the new tab" : "")
        + (step.irreversible() ? " (irreversible)" : "");
  }

  private static String placeOf(Step step, String element) {
    TextEnd at = step.detailsOrNone().at();
    String in = element.isEmpty() ? "the page" : element;
    if (at != null) {
      return (at == TextEnd.START ? " at the start of " : " at the end of ") + in;
    }
    return (step.replaced().isEmpty() ? "" : " over “" + step.replaced() + "”") + " in " + in;
  }

  private String fileOf(Step step) {
    Long source = step.detailsOrNone().fileOf();
    return source == null ? step.value() : "of step " + numberOf(built.get(source.intValue() - 1));
  }

  private static String secondOf(Step step) {
    String name = step.second() == null ? "" : step.second().description();
    return name.isEmpty() ? step.secondLocator() : "“" + name + "”";
  }
}
