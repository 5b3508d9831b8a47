package dev.baton.access;

import dev.baton.protocol.Roster;
import dev.baton.store.Database;
import java.time.Clock;
import java.util.Optional;

/** Groups the stores of this package, which the admin commands change. */
public record AccessStores(
    WorkspaceStore workspaces,
    AgentStore agents,
    BrowserStore browsers,
    DeviceStore devices,
    PairingStore pairings,
    IdentityStore identities,
    AccessChanges changes,
    SetUpStore setUp) {
  public static AccessStores in(Database database, Clock clock) {
    var browsers = new BrowserStore(database, clock);
    return new AccessStores(
        new WorkspaceStore(database),
        new AgentStore(database),
        browsers,
        new DeviceStore(database),
        new PairingStore(database, browsers, clock),
        new IdentityStore(database),
        new AccessChanges(database),
        new SetUpStore(database));
  }

  public Roster rosterOf(Browser browser) {
    return new Roster(
        agents.listIn(browser.workspaceId()).stream()
            .map(
                agent ->
                    new Roster.Agent(
                        agent.id(), agent.name(), agent.hasRole(Role.EDIT, browser.workspaceId())))
            .toList(),
        identities.listIn(browser.id()).stream()
            .map(
                identity ->
                    new Roster.Identity(
                        identity.id(), identity.name(), identity.origins(), identity.active()))
            .toList(),
        devices.revokedIn(browser.id()));
  }

  public Optional<String> browserNameOf(Identity identity) {
    return Optional.ofNullable(identity.browserId()).map(id -> browsers.get(id).name());
  }
}
