package dev.baton.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
  @Test
  void aCallHasATypeTagAndOmitsNullFields() throws Exception {
    var click =
        new PageCommand.Click(new PageId("p1"), "e4", null, PageCommand.Button.LEFT, 1, List.of());
    var call = new FromRelay.Call(7, new AgentId("a1"), 10, 20, click);

    String text = Wire.encode(call);

    assertThat(text)
        .isEqualTo(
            """
            {"type":"call","callId":7,"agentId":"a1","sentAt":10,"deadline":20,"command":\
            {"type":"click","pageId":"p1","ref":"e4","button":"left","count":1,"modifiers":[]}}\
            """);
    assertThat(Wire.decode(text, FromRelay.class)).isEqualTo(call);
  }

  @Test
  void anEventAndAnEmptyFrameSurviveEncodingAndDecoding() throws Exception {
    var moved = new Event.HandoffMoved(new HandoffId("h1"), HandoffMove.DONE, null, 5, null, null);
    var happened = new FromExtension.Happened(new Event(3, moved));

    assertThat(Wire.decode(Wire.encode(happened), FromExtension.class)).isEqualTo(happened);
    assertThat(Wire.decode(Wire.encode(new FromRelay.Probe()), FromRelay.class))
        .isEqualTo(new FromRelay.Probe());
  }

  @Test
  void aResultTakesTheTypeThatItsCommandDeclares() throws Exception {
    var result = new Result.Image("image/png", "AA==", null, null);
    var command = new PageCommand.Screenshot(new PageId("p1"), null, false, null, null);

    assertThat(Wire.decodeResult(command, Wire.encodeResult(result))).isEqualTo(result);
  }

  @Test
  void fieldsOfALaterVersionAreIgnored() throws Exception {
    assertThat(Wire.decode("{\"type\":\"ping\",\"sentAt\":1,\"later\":true}", FromExtension.class))
        .isEqualTo(new FromExtension.Ping(1, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "{}",
        "{\"type\":\"welcome\"}",
        "{\"type\":\"ping\"}",
        "{\"type\":\"page_gone\"}",
        "{\"type\":\"page_gone\",\"pageId\":null}",
        "{\"type\":\"failed\",\"callId\":1,\"failure\":{\"code\":\"timeout\"}}",
        "{\"type\":\"failed\",\"callId\":1,\"failure\":{\"code\":\"timeout\",\"message\":\"\",\"fieldsSet\":[null]}}"
      })
  void anIncompleteFrameIsRefused(String text) {
    assertThatThrownBy(() -> Wire.decode(text, FromExtension.class))
        .isInstanceOf(JsonProcessingException.class);
  }
}
