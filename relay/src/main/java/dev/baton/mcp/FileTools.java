package dev.baton.mcp;

import com.google.common.base.CharMatcher;
import dev.baton.access.FailureException;
import dev.baton.access.RelayAddress;
import dev.baton.browsing.Browsing;
import dev.baton.files.FileShelf;
import dev.baton.files.StoredFile;
import dev.baton.files.Transfers;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The tools that move files. The bytes travel over HTTP, never on the browser's socket. */
record FileTools(Browsing browsing, FileShelf shelf, Transfers transfers, RelayAddress address) {
  List<Tool> all() {
    return List.of(
        Tool.onPage(
            "browser_upload",
            Effect.INPUT,
            "Give a file to ref: the file input, or its button or drop zone. Pass content_base64 or file_id.",
            this::upload,
            Parameter.REF.required(),
            Parameter.string("name").about("File name"),
            Parameter.string("content_base64")
                .with(Parameter.Trait.MAY_BE_EMPTY)
                .atMost(McpEndpoint.MAX_BODY_BYTES),
            Parameter.string("file_id").about("From browser_download or POST /v1/files")),
        Tool.onPage(
            "browser_download",
            Effect.FETCH,
            "Get a download that an action reported, or fetch url as the person. Returns file_id, a short-lived link, and the text if small.",
            this::download,
            Parameter.string("download_id"),
            Parameter.string("url")));
  }

  private CompletableFuture<Reply> upload(ToolCall call) {
    Arguments arguments = call.arguments();
    String content = arguments.stringOrNull("content_base64");
    if (content == null || !content.isEmpty()) {
      arguments.requireEither("content_base64", "file_id");
    }
    if (arguments.has("file_id")) {
      return send(call, shelf.own(call.agent().id(), arguments.string("file_id")));
    }
    if (!arguments.has("name")) {
      throw FailureException.invalid("name is required with content_base64.");
    }
    byte[] bytes = decode(arguments.string("content_base64"));
    try {
      StoredFile file =
          shelf.add(
              call.agent().id(),
              arguments.string("name"),
              null,
              new ByteArrayInputStream(bytes),
              bytes.length);
      return send(call, file).whenComplete((reply, error) -> shelf.remove(file.id()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes either alphabet, with or without line breaks and padding. */
  private static byte[] decode(String base64) {
    try {
      return Base64.getDecoder()
          .decode(CharMatcher.whitespace().removeFrom(base64).replace('-', '+').replace('_', '/'));
    } catch (IllegalArgumentException e) {
      throw FailureException.invalid("content_base64 is not base64.");
    }
  }

  private CompletableFuture<Reply> send(ToolCall call, StoredFile file) {
    String name =
        call.arguments().get("name", String.class).map(FileShelf::plainName).orElse(file.name());
    String mediaType = FileShelf.mediaTypeOf(name, file.mediaType());
    return transfers
        .send(
            file,
            source ->
                browsing.run(
                    call.caller(),
                    call.page(),
                    new PageCommand.Upload(
                        call.pageId(), call.arguments().string("ref"), name, mediaType, source)))
        .thenApply(PageReply::of);
  }

  private CompletableFuture<Reply> download(ToolCall call) {
    Arguments arguments = call.arguments();
    arguments.requireEither("download_id", "url");
    String url =
        arguments
            .get("url", String.class)
            .map(text -> browsing.covered(call.page().identity(), text).href())
            .orElse(null);
    return transfers
        .receive(
            call.agent().id(),
            sink ->
                browsing.run(
                    call.caller(),
                    call.page(),
                    new PageCommand.Download(
                        call.pageId(), arguments.stringOrNull("download_id"), url, sink)))
        .thenApply(received -> replyOf(received.file(), received.result()));
  }

  private Reply replyOf(StoredFile received, Result.File result) {
    StoredFile file = shelf.describe(received, result.name(), result.mediaType());
    var reply =
        new Reply()
            .with("file_id", file.id())
            .with("size", file.size())
            .with("link", address.link(shelf.share(file)));
    if (Boolean.TRUE.equals(result.masked())) {
      reply
          .with("masked", true)
          .advise("The file held a secret, which is masked in this copy. The rest is unchanged.");
    }
    return reply.untrusted().with("name", file.name()).with("text", file.smallText().orElse(null));
  }
}
