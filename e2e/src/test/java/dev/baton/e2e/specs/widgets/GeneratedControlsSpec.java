package dev.baton.e2e.specs.widgets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.specs.widgets.ControlGenerator.Task;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Controls and lists are generated from their traits, and each reply is checked against the page's
 * own record: a success did exactly what was asked and nothing else, and an error that says that
 * nothing was done is right. {@code -Dseed} and {@code -Drounds} give other and longer runs.
 */
class GeneratedControlsSpec extends Spec {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int ROUNDS = Integer.getInteger("rounds", 5);
  private static final int CONTROLS_OF_A_PAGE = 3;

  private final List<String> falseAnswers = new ArrayList<>();
  private final List<String> needlessRefusals = new ArrayList<>();

  @Test
  void everyAnswerAgreesWithThePagesRecord() {
    var generator = new ControlGenerator(SEED);
    var tasks = new ArrayList<Task>();
    for (var round = 0; round < ROUNDS; round++) {
      for (var kind : ControlGenerator.KINDS) {
        tasks.add(
            generator.next(
                kind, List.of("Alpha", "Bravo", "Delta").get(tasks.size() % CONTROLS_OF_A_PAGE)));
      }
    }
    var page = agent.open(site.page("/", "<h1>Start</h1>"));
    for (var first = 0; first < tasks.size(); first += CONTROLS_OF_A_PAGE) {
      var together = tasks.subList(first, first + CONTROLS_OF_A_PAGE);
      var traits = Json.of(together.stream().map(Task::traits).toList()).toString();
      page.navigate(site.url("/generated/index.html?controls=" + URLEncoder.encode(traits, UTF_8)));
      var shown = page.call("browser_snapshot");
      together.forEach(task -> attempt(page, shown, task));
    }

    assertThat(falseAnswers).as("false answers with seed %d", SEED).isEmpty();
    assertThat(needlessRefusals)
        .as("refusals of what a person could do, with seed %d", SEED)
        .hasSizeLessThanOrEqualTo((int) tasks.stream().filter(Task::isPossible).count() / 20);
  }

  private void attempt(AgentPage page, Reply shown, Task task) {
    var changesBefore = site.recorded("change").size();
    var sentBefore = site.recorded("sent").size();
    var reply =
        task.trait("kind").equals("rows") ? openRow(page, shown, task) : fill(page, shown, task);
    var changes = site.recorded("change").stream().skip(changesBefore).toList();
    var sent = site.recorded("sent").stream().skip(sentBefore).toList();

    var answer = reply.isError() ? reply.field("error") : reply.fields().path("snapshot");
    var details = "%n%s%n  changed %s, sent %s%n  %s".formatted(task, changes, sent, answer);
    faultOf(task, reply, changes, sent).ifPresent(fault -> falseAnswers.add(fault + details));
    if (reply.isError() && task.isPossible()) {
      needlessRefusals.add(details);
    }
  }

  private static Reply fill(AgentPage page, Reply shown, Task task) {
    var ref = shown.ref('"' + task.trait("name") + '"');
    return page.attempt(
        "browser_fill", "ref", ref, "value", task.value(), "submit", task.has("submits"));
  }

  /** Clicks the target that was shown beside a row's text, perhaps after the rows have moved. */
  private static Reply openRow(AgentPage page, Reply shown, Task task) {
    var beside =
        Pattern.compile(Pattern.quote(task.value()) + "(?s:.*?)Open.*?\\[ref=(\\w+)]")
            .matcher(shown.snapshot());
    assertThat(beside.find()).as("a target beside %s in %s", task.value(), shown).isTrue();
    if (task.has("rotates")) {
      page.click(shown.ref("Rotate " + task.trait("name")));
    }
    return page.attempt("browser_click", "ref", beside.group(1));
  }

  private static Optional<String> faultOf(
      Task task, Reply reply, List<String> changes, List<String> sent) {
    var own = task.trait("name") + "=";
    if (!changes.stream().allMatch(change -> change.startsWith(own))) {
      return Optional.of("Another control changed");
    }
    if (!sent.stream().allMatch(task.value()::equals)) {
      return Optional.of("Another value was submitted");
    }
    var held =
        changes.isEmpty()
            ? task.trait("start")
            : changes.get(changes.size() - 1).substring(own.length());
    var isSet =
        task.trait("kind").equals("rows")
            ? changes.equals(List.of(own + task.value()))
            : held.equals(task.value());
    if (!reply.isError()) {
      var isDone = isSet && sent.size() == (task.has("submits") ? 1 : 0);
      return isDone ? Optional.empty() : Optional.of("A success did not do what was asked");
    }
    var isTrue =
        switch (reply.errorCode()) {
          case "outcome_unknown" -> true;
          case "value_not_set" -> !isSet && sent.isEmpty();
          default -> changes.isEmpty() && sent.isEmpty();
        };
    return isTrue ? Optional.empty() : Optional.of("An error denied what was done");
  }
}
