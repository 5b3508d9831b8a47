package dev.baton.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.baton.access.AccessStores;
import dev.baton.access.Identity;
import dev.baton.access.Role;
import dev.baton.access.Workspace;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.browsing.PageService;
import dev.baton.browsing.PageStore;
import dev.baton.cluster.Cluster;
import dev.baton.connection.BrowserLocator;
import dev.baton.connection.BrowserReports;
import dev.baton.connection.Caller;
import dev.baton.connection.Connections;
import dev.baton.connection.Handshake;
import dev.baton.connection.RoutingCommandSender;
import dev.baton.failure.FailureException;
import dev.baton.fixture.ManualClock;
import dev.baton.fixture.TestDatabase;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffState;
import dev.baton.store.Database;
import dev.baton.time.Scheduler;
import dev.baton.url.RelayAddress;
import dev.baton.url.Site;
import dev.baton.url.WebUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/**
 * Runs random sequences of events against the handoff classes and a model of the extension, on one
 * thread.
 */
class HandoffHistoryTest {
  enum Action {
    ASK,
    PREPARE,
    WAIT,
    CANCEL,
    CLOSE,
    OPEN,
    DONE,
    DECLINE,
    LOSE,
    LEAVE,
    EXPIRE,
    EXCHANGE,
    EXCHANGE_ALL,
    REPEAT_EVENT,
    DISCONNECT,
    CONNECT,
    SECONDS_PASS,
    HOUR_PASSES,
    DAY_PASSES,
    RESTART
  }

  record Step(Action action, int pick) {}

  private final ManualClock clock = new ManualClock();
  private Path folder;
  private Database database;
  private AccessStores access;
  private Scheduler scheduler;
  private Handoffs handoffs;
  private HandoffExpiry expiry;
  private Handshake handshake;
  private ModelBrowser browser;
  private Identity identity;
  private List<CompletableFuture<?>> calls;
  private Map<HandoffId, HandoffState> lastSeen;
  private Set<HandoffId> withdrawn;

  @BeforeTry
  void setUp() throws IOException {
    folder = Files.createTempDirectory("baton");
    database = TestDatabase.open(folder);
    startRelay();
    Workspace workspace = access.workspaces().get(1);
    List.of("ada", "bob").forEach(name -> access.agents().add(name, Role.EDIT, workspace));
    var pairing =
        (FromRelay.Paired) access.pairings().redeem(access.pairings().add(workspace, "laptop"));
    identity =
        access
            .identities()
            .add(
                "mail",
                List.of(Site.of(WebUrl.parseOrigin("example.com"))),
                1,
                pairing.browserId());
    browser = new ModelBrowser(pairing);
    browser.connect(handshake);
    lastSeen = new HashMap<>();
    withdrawn = new HashSet<>();
  }

  /** As after a kill: whatever was in memory is gone. */
  private void startRelay() {
    var address = new RelayAddress(WebUrl.parse("http://localhost:7331"), Set.of(), 7331);
    access = AccessStores.in(database, clock);
    scheduler = new Scheduler(clock);
    var cluster = Cluster.join(database, "", "", clock);
    var connections = new Connections(database, access, cluster, scheduler);
    var locator =
        new BrowserLocator(access.browsers(), connections, cluster, scheduler, Runnable::run);
    var sender =
        new RoutingCommandSender(connections, locator, access.browsers(), cluster, scheduler);
    var pages = new PageStore(database, clock);
    var pageService = new PageService(access, pages, sender, address, clock);
    var store = new HandoffStore(database, cluster, address, clock);
    var endings = new HandoffEndings(database, access, store, sender, cluster.maps(), clock);
    var statuses = new HandoffStatuses(store, access.browsers(), sender, clock);
    expiry = new HandoffExpiry(database, cluster, store, endings, statuses, clock);
    var requests =
        new HandoffRequests(
            store, endings, pageService, sender, id -> false, Duration.ofMinutes(30), clock);
    handoffs =
        new Handoffs(
            store,
            statuses,
            requests,
            new HandoffWaits(access, store, requests, pageService, scheduler),
            endings);
    var audit = new Audit(database, clock);
    handshake =
        new Handshake(
            access,
            connections,
            cluster,
            new BrowserReports(
                database,
                access,
                pages,
                new HandoffEvents(access, store, endings, pages, Duration.ofMinutes(30)),
                (browser, facts) -> {},
                (browser, demonstration) -> {
                  throw new AssertionError("No task is taught here.");
                },
                browser -> {},
                address,
                Duration.ofHours(2),
                audit,
                clock),
            audit);
    calls = new ArrayList<>();
  }

  @AfterTry
  void tearDown() throws IOException {
    database.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @Provide
  Arbitrary<List<Step>> histories() {
    Arbitrary<Action> actions =
        Arbitraries.oneOf(
            Arbitraries.of(Action.class),
            Arbitraries.of(
                Action.ASK,
                Action.EXCHANGE_ALL,
                Action.EXCHANGE_ALL,
                Action.OPEN,
                Action.DONE,
                Action.CONNECT));
    return Combinators.combine(actions, Arbitraries.integers().between(0, 9))
        .as(Step::new)
        .list()
        .ofMinSize(20)
        .ofMaxSize(60);
  }

  @Property(seed = "4", tries = 100)
  void noEndingIsUndoneNoDoneIsInventedOrLostAndBothEndsAgree(
      @ForAll("histories") List<Step> history) {
    for (Step step : history) {
      perform(step);
      checkStates(step.action);
    }
    browser.connect(handshake);
    exchangeAll();
    scheduler.runDue();
    clock.advance(Duration.ofSeconds(5));
    scheduler.runDue();
    exchangeAll();
    checkStates(Action.EXCHANGE_ALL);

    assertThat(Maps.filterValues(lastSeen, state -> !state.ended())).isEqualTo(browser.states);
    for (HandoffId id : browser.donePressed) {
      assertThat(lastSeen.get(id) == HandoffState.DONE || withdrawn.contains(id))
          .as("Done of %s arrived", id)
          .isTrue();
    }
    assertThat(calls).allMatch(CompletableFuture::isDone);
    calls.forEach(
        call ->
            assertThat(
                    call.handle(
                            (value, error) ->
                                error == null ? null : FailureException.failureOf(error).code())
                        .join())
                .isNotEqualTo(ErrorCode.INTERNAL_ERROR));
  }

  private void perform(Step step) {
    AgentId agentId = access.agents().list().get(step.pick % 2).id();
    var caller = Caller.uncancellable(agentId, clock.millis() + 50_000);
    var request =
        new HandoffRequest(identity, "https://example.com/" + step.pick / 5, null, null, null);
    Optional<Handoff> own =
        handoffs.store().unfinished(agentId, identity.id()).stream().findFirst();
    switch (step.action) {
      case ASK -> calls.add(handoffs.requests().ask(caller, request));
      case PREPARE -> calls.add(handoffs.requests().prepare(caller, request));
      case WAIT ->
          own.ifPresent(
              handoff -> calls.add(handoffs.waits().waitFor(caller, handoff, Duration.ZERO)));
      case CANCEL ->
          own.ifPresent(
              handoff -> {
                withdrawn.add(handoff.id());
                calls.add(handoffs.endings().cancel(Actor.CONSOLE, handoff));
              });
      case CLOSE -> {
        handoffs.store().unfinished(identity.id()).stream()
            .filter(Handoff::prepared)
            .map(Handoff::id)
            .forEach(withdrawn::add);
        calls.add(handoffs.endings().closePrepared(caller.agentId(), identity));
      }
      case OPEN, DONE, DECLINE, LOSE, LEAVE, EXPIRE ->
          browser.states.keySet().stream()
              .skip(step.pick % Math.max(1, browser.states.size()))
              .findFirst()
              .ifPresent(id -> browser.move(id, HandoffMove.valueOf(step.action.name())));
      case EXCHANGE -> browser.exchange();
      case EXCHANGE_ALL -> exchangeAll();
      case REPEAT_EVENT -> browser.repeatEvent(step.pick);
      case DISCONNECT -> browser.disconnect();
      case CONNECT -> browser.connect(handshake);
      case SECONDS_PASS -> advanceTime(Duration.ofSeconds(step.pick));
      case HOUR_PASSES -> advanceTime(Duration.ofHours(1));
      case DAY_PASSES -> advanceTime(Duration.ofDays(1));
      case RESTART -> {
        browser.disconnect();
        startRelay();
      }
    }
  }

  private void exchangeAll() {
    boolean busy = true;
    while (busy) {
      busy = browser.exchange();
    }
  }

  /**
   * Advances the clock. The relay may expire a handoff only if it is overdue and its browser
   * offline.
   */
  private void advanceTime(Duration time) {
    clock.advance(time);
    scheduler.runDue();
    if (access.browsers().get(identity.requireBrowser()).offlineSince() != null) {
      handoffs
          .store()
          .overdue(null, Integer.MAX_VALUE)
          .forEach(handoff -> withdrawn.add(handoff.id()));
    }
    expiry.sweep();
  }

  private void checkStates(Action action) {
    for (HandoffId id :
        database.query("SELECT id FROM handoff", query -> query.mapTo(HandoffId.class).list())) {
      HandoffState state = handoffs.store().get(id).state();
      HandoffState before = lastSeen.put(id, state);
      if (before != null && before.ended()) {
        assertThat(state).isEqualTo(before);
      }
      if (state == HandoffState.DONE) {
        assertThat(browser.donePressed).contains(id);
      }
      if (before == HandoffState.OPENED && action == Action.CLOSE) {
        assertThat(state).isEqualTo(HandoffState.OPENED);
      }
    }
  }
}
