package dev.baton.recipe.running;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.connection.Caller;
import dev.baton.files.FileStore;
import dev.baton.files.StoredFile;
import dev.baton.files.Transfers;
import dev.baton.protocol.ExtractedTable;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.RecipeCommand.Progress;
import dev.baton.protocol.RecipeCommand.StepTaken;
import dev.baton.protocol.Result;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.running.RunOutput.MadeFile;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Sends the steps that take or give a file. Those that give one add it to the run's output. */
record FileSteps(RunContext context, Caller caller) {
  /** Why the current step cannot upload the file of an earlier one. */
  static Optional<String> missingFile(RunContext context) {
    Long number = context.position().step().detailsOrNone().fileOf();
    if (number == null) {
      return Optional.empty();
    }
    int source = number.intValue() - 1;
    return context.output().fileOf(source).isPresent()
            || context.output().downloadOf(source).isPresent()
        ? Optional.empty()
        : Optional.of(
            "step %d did not give exactly one file, or the relay has restarted or changed since"
                .formatted(number));
  }

  CompletableFuture<StepTaken> upload() {
    return fileToUpload()
        .thenCompose(
            file -> {
              String name = FileStore.sanitizeName(file.metadata().name());
              String mediaType = FileStore.mediaTypeOf(name, file.metadata().mediaType());
              return transfers()
                  .send(
                      List.of(file.stored()),
                      paths -> {
                        var source = new PageCommand.FileSource(name, mediaType, paths.get(0));
                        return context.send(caller, StepCommands.takeStep(context, source, null));
                      });
            });
  }

  private CompletableFuture<MadeFile> fileToUpload() {
    Step step = context.position().step();
    Long number = step.detailsOrNone().fileOf();
    if (number == null) {
      StoredFile given =
          requireNonNull(context.inputs.files().get(Template.namesIn(step.value()).get(0)));
      return completedFuture(new MadeFile(given, given.name(), given.mediaType(), null));
    }
    int source = number.intValue() - 1;
    Optional<MadeFile> made = context.output().fileOf(source);
    if (made.isPresent()) {
      return completedFuture(made.get());
    }
    RunOutput.Download caught = context.output().downloadOf(source).orElseThrow();
    String id = caught.file().downloadId();
    return receive(
        sink ->
            context.sendTo(
                caught.pageId(),
                caller,
                new PageCommand.Download(caught.pageId(), id, null, sink)));
  }

  /** Saving changes nothing and names no element, so it is the tool's own command. */
  CompletableFuture<StepTaken> save() {
    var format = requireNonNull(context.position().step().detailsOrNone().format());
    return receive(
            sink -> context.send(caller, new PageCommand.Save(context.pageId(), format, sink)))
        .thenApply(
            file -> {
              context.output().add(context.position().next(), file);
              return Run.unobserved(Progress.DONE);
            });
  }

  /** A step that stops for the person delivers no file, which is then no error. */
  CompletableFuture<StepTaken> extract() {
    int index = context.position().next();
    var answer = new CompletableFuture<StepTaken>();
    return transfers()
        .receive(
            caller.agentId(),
            sink ->
                context
                    .send(caller, StepCommands.takeStep(context, null, sink))
                    .thenApply(answer::complete))
        .thenApply(
            received -> {
              StepTaken taken = answer.join();
              ExtractedTable table = requireNonNull(taken.table());
              context
                  .output()
                  .add(index, new MadeFile(received.file(), "table.csv", "text/csv", table));
              return taken;
            })
        .exceptionallyCompose(
            error ->
                answer.isDone() && answer.join().type() != Progress.DONE
                    ? answer
                    : CompletableFuture.failedFuture(error));
  }

  private CompletableFuture<MadeFile> receive(
      Function<String, CompletableFuture<Result.File>> command) {
    return transfers()
        .receive(caller.agentId(), command)
        .thenApply(received -> new MadeFile(received.file(), received.result(), null));
  }

  private Transfers transfers() {
    return context.dependencies.transfers();
  }
}
