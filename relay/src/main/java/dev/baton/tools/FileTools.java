package dev.baton.tools;

import com.google.common.base.CharMatcher;
import dev.baton.browsing.PageService;
import dev.baton.failure.FailureException;
import dev.baton.files.FileStore;
import dev.baton.files.StoredFile;
import dev.baton.files.Transfers;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageView;
import dev.baton.protocol.Result;
import dev.baton.url.RelayAddress;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The tools that upload, download and save files. File content goes over HTTP, never over the
 * WebSocket.
 */
record FileTools(
    PageService pageService, FileStore fileStore, Transfers transfers, RelayAddress address) {
  static final int MAX_FILES = 20;
  static final Parameter NAME = Parameter.string("name");
  static final Parameter CONTENT =
      Parameter.string("content_base64")
          .with(Parameter.Trait.MAY_BE_EMPTY)
          .atMost(Tools.MAX_REQUEST_BYTES);
  private static final Parameter FILE_ID = Parameter.string("file_id");

  List<Tool> all() {
    return List.of(
        Tool.onPage(
            "browser_upload",
            Effect.of(PageCommand.Upload.class),
            "Give a file to ref: the file input, or its button or drop zone. Pass content_base64 or file_id.",
            this::upload,
            Parameter.REF.required(),
            NAME.describedAs("File name"),
            CONTENT,
            FILE_ID.describedAs("From a reply, or POST /v1/files"),
            Parameter.of(
                    "files", ParameterType.listOf(ParameterType.objectOf(NAME, CONTENT, FILE_ID)))
                .describedAs("Several at once")
                .atMost(MAX_FILES)),
        Tool.onPage(
            "browser_download",
            Effect.of(PageCommand.Download.class),
            "Get a download that an action reported, or fetch url as the person. Returns file_id, a short-lived link, and small or PDF text.",
            this::download,
            Parameter.string("download_id"),
            Parameter.string("url")),
        Tool.onPage(
            "browser_save",
            Effect.of(PageCommand.Save.class),
            "Save the whole page as a file. Returns file_id and link.",
            this::save,
            Parameter.of("format", ParameterType.oneOf(PageCommand.SaveFormat.values()))
                .required()));
  }

  private CompletableFuture<Reply> upload(ToolCall call) {
    List<Arguments> given = filesIn(call.arguments());
    return withFiles(call, given, files -> send(call, given, files));
  }

  /** Runs {@code work} with the given files. Those given as content are stored only meanwhile. */
  CompletableFuture<Reply> withFiles(
      ToolCall call,
      List<Arguments> given,
      Function<List<StoredFile>, CompletableFuture<Reply>> work) {
    var files = new ArrayList<StoredFile>();
    var inline = new ArrayList<StoredFile>();
    Runnable removeInline = () -> inline.forEach(file -> fileStore.remove(file.id()));
    try {
      for (Arguments each : given) {
        if (each.has("file_id")) {
          files.add(fileStore.getOwned(call.agent().id(), each.string("file_id")));
        } else {
          StoredFile file = store(call, each);
          inline.add(file);
          files.add(file);
        }
      }
      return work.apply(files).whenComplete((reply, error) -> removeInline.run());
    } catch (RuntimeException e) {
      removeInline.run();
      throw e;
    }
  }

  /** The arguments of each file: the items of {@code files}, or the call's own. */
  private static List<Arguments> filesIn(Arguments arguments) {
    List<Arguments> listed =
        arguments.list("files", Arguments.class).stream()
            .filter(file -> file.has("name") || hasSource(file))
            .toList();
    if (!listed.isEmpty() && hasSource(arguments)) {
      throw FailureException.invalid("Give either files, or one file's content_base64 or file_id.");
    }
    List<Arguments> files = listed.isEmpty() ? List.of(arguments) : listed;
    for (Arguments file : files) {
      if (!"".equals(file.stringOrNull("content_base64"))) {
        file.requireEither("content_base64", "file_id");
      }
      if (!file.has("file_id") && !file.has("name")) {
        throw FailureException.invalid("name is required with content_base64.");
      }
    }
    return files;
  }

  private static boolean hasSource(Arguments file) {
    return file.has("file_id") || !file.get("content_base64", String.class).orElse("").isEmpty();
  }

  private StoredFile store(ToolCall call, Arguments file) {
    byte[] bytes = decode(file.string("content_base64"));
    try {
      return fileStore.add(
          call.agent().id(),
          file.string("name"),
          null,
          new ByteArrayInputStream(bytes),
          bytes.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Accepts standard and URL-safe base64, with or without line breaks and padding. */
  private static byte[] decode(String base64) {
    try {
      return Base64.getDecoder()
          .decode(CharMatcher.whitespace().removeFrom(base64).replace('-', '+').replace('_', '/'));
    } catch (IllegalArgumentException e) {
      throw FailureException.invalid("content_base64 is not base64.");
    }
  }

  private CompletableFuture<Reply> send(
      ToolCall call, List<Arguments> given, List<StoredFile> files) {
    return transfers
        .send(
            files,
            paths -> {
              List<PageCommand.FileSource> sources =
                  IntStream.range(0, files.size())
                      .mapToObj(i -> sourceOf(given.get(i), files.get(i), paths.get(i)))
                      .toList();
              return call.send(commandFor(call, sources), ToolCall.MAX_TIMEOUT);
            })
        .thenApply(PageReply::of);
  }

  private static PageCommand.FileSource sourceOf(Arguments given, StoredFile file, String path) {
    String name = given.get("name", String.class).map(FileStore::sanitizeName).orElse(file.name());
    return new PageCommand.FileSource(name, FileStore.mediaTypeOf(name, file.mediaType()), path);
  }

  /** A single file uses {@code Upload}, which older extensions also support. */
  private static PageCommand<PageView> commandFor(
      ToolCall call, List<PageCommand.FileSource> files) {
    String ref = call.arguments().string("ref");
    PageCommand.FileSource first = files.get(0);
    return files.size() > 1
        ? new PageCommand.UploadFiles(call.pageId(), ref, files)
        : new PageCommand.Upload(
            call.pageId(), ref, first.name(), first.mediaType(), first.source());
  }

  private CompletableFuture<Reply> download(ToolCall call) {
    Arguments arguments = call.arguments();
    arguments.requireEither("download_id", "url");
    String url =
        arguments
            .get("url", String.class)
            .map(text -> pageService.parseCoveredUrl(call.page().identity(), text).href())
            .orElse(null);
    return transfers
        .receive(
            call.agent().id(),
            sink ->
                call.send(
                    new PageCommand.Download(
                        call.pageId(), arguments.stringOrNull("download_id"), url, sink),
                    ToolCall.MAX_TIMEOUT))
        .thenApply(received -> replyOf(received.file(), received.result()));
  }

  private CompletableFuture<Reply> save(ToolCall call) {
    PageCommand.SaveFormat format =
        call.arguments().get("format", PageCommand.SaveFormat.class).orElseThrow();
    return transfers
        .receive(
            call.agent().id(),
            sink ->
                call.send(new PageCommand.Save(call.pageId(), format, sink), ToolCall.MAX_TIMEOUT))
        .thenApply(received -> replyOf(received.file(), received.result()));
  }

  /** Names a file that a download or a save has delivered, and describes it. */
  Reply replyOf(StoredFile received, Result.File result) {
    StoredFile file = fileStore.setMetadata(received, result.name(), result.mediaType());
    var reply =
        new Reply()
            .with("file_id", file.id())
            .with("size", file.size())
            .with("link", address.link(fileStore.share(file)));
    if (Boolean.TRUE.equals(result.masked())) {
      reply
          .with("masked", true)
          .advise(
              "The file held a secret or something that the person typed, which is masked in this copy. The rest is unchanged.");
    }
    if (result.note() != null) {
      reply.advise(result.note());
    }
    return reply
        .markUntrusted()
        .with("name", file.name())
        .with("text", result.text() != null ? result.text() : file.smallText().orElse(null));
  }
}
