package dev.baton.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.baton.access.Agent;
import dev.baton.access.AgentStore;
import dev.baton.access.BearerAuthenticator;
import dev.baton.access.Role;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.failure.FailureException;
import dev.baton.files.FileHandover;
import dev.baton.files.FileStore;
import dev.baton.files.StoredFile;
import dev.baton.files.Transfers;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Protocol;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * {@code /v1/files} for agents, {@code /v1/transfers} for the extension, and a file's content for
 * other relays.
 */
public record FileRoutes(
    BearerAuthenticator authenticator,
    FileStore fileStore,
    Transfers transfers,
    Path spool,
    Audit audit)
    implements Routes {
  /** Room for a multipart body's boundaries and headers. */
  private static final int FRAMING_BYTES = 64 * 1024;

  @Override
  public void addTo(RoutesConfig routes) {
    routes.post("/v1/files", this::upload);
    routes.get(
        "/v1/files/{secret}",
        context -> send(context, fileStore.findShared(context.pathParam("secret"))));
    routes.get(
        Transfers.PATH + "{secret}",
        context -> send(context, transfers.takeSource(context.pathParam("secret"))));
    routes.put(Transfers.PATH + "{secret}", this::fillSink);
    routes.get(
        FileHandover.PATH + "{id}",
        context -> send(context, fileStore.find(context.pathParam("id"))));
    routes.put(FileHandover.PATH + "{id}", this::adopt);
  }

  private void adopt(Context context) throws IOException {
    Optional<StoredFile> file = fileStore.find(context.pathParam("id"));
    if (file.isPresent()) {
      fileStore.adopt(file.get(), body(context, 0));
    }
    context.status(204);
  }

  private void upload(Context context) throws IOException {
    Agent agent = authenticator.authenticate(context.header("Authorization")).orElse(null);
    if (agent == null) {
      context.header("WWW-Authenticate", "Bearer");
      JsonResponse.fail(context, 401, ErrorCode.FORBIDDEN, AgentStore.BAD_TOKEN);
      return;
    }
    AuditEvent event =
        AuditEvent.of(Actor.agent(agent.id(), agent.name()), "file.add")
            .withWorkspace(agent.homeWorkspace().id());
    try {
      StoredFile file = store(context, agent);
      audit.record(event.withSubject(file.id()));
      JsonResponse.send(
          context,
          200,
          ImmutableMap.of("file_id", file.id(), "name", file.name(), "size", file.size()));
    } catch (FailureException refused) {
      audit.recordRefusal(event.withOutcome(Ascii.toLowerCase(refused.failure().code().name())));
      throw refused;
    }
  }

  private StoredFile store(Context context, Agent agent) throws IOException {
    agent.requireInAnyWorkspace(Role.EDIT);
    return context.isMultipartFormData()
        ? addPart(context, agent)
        : fileStore.add(
            agent.id(),
            requireNonNullElse(context.queryParam("name"), ""),
            context.contentType(),
            body(context, 0),
            context.req().getContentLengthLong());
  }

  private StoredFile addPart(Context context, Agent agent) throws IOException {
    InputStream unused = body(context, FRAMING_BYTES);
    // The parts are spooled to the disk before the file store checks its quota.
    fileStore.requireRoom(agent.id(), context.req().getContentLengthLong() - FRAMING_BYTES);
    long limit = Protocol.MAX_FILE_BYTES + FRAMING_BYTES;
    context.attribute(
        "org.eclipse.jetty.multipartConfig",
        new MultipartConfigElement(spool.toString(), limit, limit, FRAMING_BYTES));
    List<Part> files;
    try {
      files =
          context.req().getParts().stream()
              .filter(part -> part.getSubmittedFileName() != null)
              .toList();
    } catch (ServletException | RuntimeException e) {
      throw FailureException.invalid("The multipart body is malformed, or larger than 100 MiB.");
    }
    if (files.size() != 1) {
      throw FailureException.invalid("A multipart body needs exactly one file.");
    }
    Part part = files.get(0);
    try (InputStream content = part.getInputStream()) {
      return fileStore.add(
          agent.id(),
          requireNonNullElse(context.queryParam("name"), part.getSubmittedFileName()),
          part.getContentType(),
          content,
          part.getSize());
    }
  }

  private void fillSink(Context context) throws IOException {
    if (transfers.fillSink(
        context.pathParam("secret"), body(context, 0), context.req().getContentLengthLong())) {
      context.status(204);
    } else {
      sendLinkNotFound(context);
    }
  }

  private static InputStream body(Context context, int framing) throws IOException {
    if (context.req().getContentLengthLong() > Protocol.MAX_FILE_BYTES + framing) {
      throw FileStore.tooLarge();
    }
    return context.req().getInputStream();
  }

  /** A file comes from a site, so it is never shown as a page of the relay's origin. */
  private static void send(Context context, Optional<StoredFile> found) throws IOException {
    if (found.isEmpty()) {
      sendLinkNotFound(context);
      return;
    }
    StoredFile file = found.get();
    if (Files.notExists(file.path())) {
      throw FileStore.holderIsAway();
    }
    context
        .contentType(file.mediaType())
        .header(
            "Content-Disposition",
            "attachment; filename*=UTF-8''"
                + URLEncoder.encode(file.name(), UTF_8).replace("+", "%20").replace("*", "%2A"))
        .header("Content-Security-Policy", "sandbox; default-src 'none'");
    context.res().setContentLengthLong(file.size());
    Files.copy(file.path(), context.res().getOutputStream());
  }

  private static void sendLinkNotFound(Context context) {
    JsonResponse.fail(
        context, 404, ErrorCode.INVALID_ARGUMENT, "This link is unknown or has expired.");
  }
}
