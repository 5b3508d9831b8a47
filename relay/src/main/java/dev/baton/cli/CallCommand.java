package dev.baton.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.failure.FailureException;
import dev.baton.stdio.ToolClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton call}. */
@CommandLine.Command(
    name = "call",
    description = "Call a tool of a running relay, or list the tools.",
    footer = "%nThe agent's token comes from BATON_TOKEN. The exit code is 1 if the call failed.")
final class CallCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "TOOL",
      description = "Leave it out to list the tools and their arguments.")
  private @Nullable String tool;

  @Parameters(
      index = "1..*",
      paramLabel = "NAME=VALUE",
      description = "An argument. For a list, repeat the name or give a JSON array.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--args",
      paramLabel = "JSON",
      description = "Arguments as a JSON object, for nested ones. - reads it from standard input.")
  private String json = "{}";

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Where to save a picture. Default: a new temporary file.")
  private @Nullable Path out;

  @Mixin private final RelayOption relay = new RelayOption();

  private final CommandContext context;

  CallCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    var client = new ToolClient(relay.endpoint(context));
    var arguments =
        new CallArguments(
            json.equals("-") ? new String(System.in.readAllBytes(), UTF_8) : json, words);
    Map<String, JsonNode> tools = client.tools();
    if (tool == null) {
      context.printTree(
          JsonNodeFactory.instance.arrayNode().addAll(tools.values()), ToolList.of(tools.values()));
      return 0;
    }
    JsonNode definition = tools.get(tool);
    if (definition == null) {
      throw unknownTool(tool, tools);
    }
    JsonNode result = client.call(tool, arguments.convertToSchema(definition.path("inputSchema")));
    print(result);
    return result.path("isError").asBoolean() ? 1 : 0;
  }

  private FailureException unknownTool(String name, Map<String, JsonNode> tools) {
    String guess =
        TypoSuggestions.findClosest(name, tools.keySet())
            .or(() -> TypoSuggestions.findClosest("browser_" + name, tools.keySet()))
            .map(" Did you mean %s?"::formatted)
            .orElse("");
    return FailureException.invalid(
        "There is no tool '%s'.%s List them with: %s"
            .formatted(name, guess, context.suggestedCommand("call")));
  }

  private void print(JsonNode result) {
    ObjectNode fields =
        result.get("structuredContent") instanceof ObjectNode given
            ? given
            : JsonNodeFactory.instance.objectNode();
    var lines = new ArrayList<String>();
    var texts = new ArrayList<String>();
    for (JsonNode content : result.path("content")) {
      if (content.path("type").asText().equals("image")) {
        String file = save(content).toString();
        fields.put("file", file);
        lines.add("file: " + file);
      } else {
        texts.add(content.path("text").asText());
      }
    }
    if (!result.has("structuredContent") && !texts.isEmpty()) {
      fields.put("text", String.join("\n", texts));
    }
    lines.addAll(texts);
    context.printTree(fields, String.join("\n", lines));
  }

  private Path save(JsonNode image) {
    String suffix = image.path("mimeType").asText().equals("image/jpeg") ? ".jpg" : ".png";
    try {
      Path file = out == null ? Files.createTempFile("baton-", suffix) : out;
      byte[] bytes = Base64.getDecoder().decode(image.path("data").asText());
      OutputFile.write(file, stream -> stream.write(bytes));
      return file.toAbsolutePath();
    } catch (IOException e) {
      throw FailureException.invalid("Cannot save the picture: " + e.getMessage());
    }
  }
}
