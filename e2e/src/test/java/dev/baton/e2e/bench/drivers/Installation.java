package dev.baton.e2e.bench.drivers;

import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Relay;
import dev.baton.e2e.harness.Wait;

/** Baton as a person has it: a relay, a paired browser, and an agent's token. */
public record Installation(Relay relay, Chromium chromium, Person person, String token) {
  public static Installation start(Relay relay, String... chromiumFlags) {
    var chromium = new Chromium().start(chromiumFlags);
    var person = new Person(chromium);
    person.pair(relay.pairingLink(), "Allow all sites");
    person.disconnect();
    Wait.until("the browser to be online", relay::hasBrowserOnline);
    var token = relay.cli("agent", "add", "bench").required("token").asText();
    return new Installation(relay, chromium, person, token);
  }

  public void close() {
    person.disconnect();
    chromium.close();
    relay.close();
  }
}
