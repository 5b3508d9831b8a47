package dev.baton.compatibility;

import static dev.baton.compatibility.JsonComparison.SAME_VALUES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Json;
import dev.baton.protocol.Command;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.Wire;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each released frame is read, and written again with every field and value that it had. */
class WireCompatibilityTest {
  @ParameterizedTest
  @MethodSource(Release.ALL)
  void framesFromTheExtensionLoseNothing(Release release) throws IOException {
    assertRoundTrips(release.json("wire.json").required("from_extension"), FromExtension.class);
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void framesFromTheRelayLoseNothing(Release release) throws IOException {
    assertRoundTrips(release.json("wire.json").required("from_relay"), FromRelay.class);
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void resultsOfCommandsLoseNothing(Release release) throws IOException {
    for (JsonNode exchange : release.json("wire.json").required("results")) {
      Command<?> command = Wire.decode(exchange.required("command").toString(), Command.class);
      JsonNode result = exchange.required("result");

      String written = Wire.encode(Wire.decodeResult(command, result));

      SAME_VALUES.assertKeeps(command, result, Json.parse(written));
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void everyErrorCodeExists(Release release) throws IOException {
    assertRoundTrips(release.json("tools.json").required("error_codes"), ErrorCode.class);
  }

  private static void assertRoundTrips(JsonNode values, Class<?> type) throws IOException {
    assertThat(values).isNotEmpty();
    for (JsonNode value : values) {
      String written = Wire.encode(Wire.decode(value.toString(), type));
      SAME_VALUES.assertKeeps(value.path("type"), value, Json.parse(written));
    }
  }
}
