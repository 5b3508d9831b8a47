package dev.baton.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ImageContent;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** A tool call's result. Reading a missing field fails the spec and prints the whole reply. */
public final class Reply {
  private static final Pattern REF = Pattern.compile("\\[ref=(\\w+)]");

  private final String tool;
  private final CallToolResult result;

  Reply(String tool, CallToolResult result) {
    this.tool = tool;
    this.result = result;
  }

  public boolean isError() {
    return Boolean.TRUE.equals(result.isError());
  }

  /** This reply, which must be a success. */
  public Reply succeeded() {
    if (isError()) {
      throw new AssertionError("Expected a success: " + this);
    }
    return this;
  }

  /** The code of this reply, which must be a failure. */
  public String errorCode() {
    return field("error").required("code").asText();
  }

  public String errorMessage() {
    return field("error").required("message").asText();
  }

  /** The structured content. */
  public JsonNode fields() {
    return Json.of(Objects.requireNonNullElse(result.structuredContent(), Map.of()));
  }

  public boolean has(String name) {
    return fields().hasNonNull(name);
  }

  public JsonNode field(String name) {
    if (!has(name)) {
      throw new AssertionError("Expected " + name + " in " + this);
    }
    return fields().get(name);
  }

  public String string(String name) {
    return field(name).asText();
  }

  /** The value of {@code name} in each entry of the array {@code list}. */
  public List<String> each(String list, String name) {
    return fields().path(list).valueStream().map(entry -> entry.path(name).asText()).toList();
  }

  public String snapshot() {
    return string("snapshot");
  }

  /** The readable text. */
  public String text() {
    return content(TextContent.class).map(TextContent::text).collect(Collectors.joining("\n"));
  }

  public BufferedImage image() {
    var image =
        content(ImageContent.class)
            .findFirst()
            .orElseThrow(() -> new AssertionError("Expected an image in " + this));
    var bytes = Base64.getDecoder().decode(image.data());
    return Unchecked.get(() -> ImageIO.read(new ByteArrayInputStream(bytes)));
  }

  /** The ref on the snapshot's first line that has {@code node}, such as {@code button "Save"}. */
  public String ref(String node) {
    return findRef(node).orElseThrow(() -> new AssertionError("Expected " + node + " in " + this));
  }

  Optional<String> findRef(String node) {
    return fields()
        .path("snapshot")
        .asText()
        .lines()
        .filter(line -> line.contains(node))
        .flatMap(line -> REF.matcher(line).results())
        .map(match -> match.group(1))
        .findFirst();
  }

  private <T> Stream<T> content(Class<T> type) {
    return result.content().stream().filter(type::isInstance).map(type::cast);
  }

  /** Everything that a client could show its model, except an image. */
  @Override
  public String toString() {
    return tool + " -> " + fields() + "\n" + text();
  }
}
