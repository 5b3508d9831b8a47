package dev.baton.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Operator;
import dev.baton.fixture.Stage;
import org.junit.jupiter.api.Test;

class SignInTest extends Stage {
  @Test
  void aLinkSignsIn() {
    assertThat(new Operator(relay, "none=").get("/signin").statusCode()).isEqualTo(401);
    assertThat(Operator.signIn(relay).get("/signin").statusCode()).isEqualTo(204);
  }
}
