package dev.baton.admin;

import dev.baton.access.AccessStores;
import dev.baton.access.Agent;
import dev.baton.access.Browser;
import dev.baton.access.Identity;
import dev.baton.access.Role;
import dev.baton.access.RoleChoice;
import dev.baton.access.StoredDevice;
import dev.baton.access.Workspace;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.protocol.SharedRules;
import dev.baton.url.Site;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Applies and audits the operator's changes to workspaces, browsers, devices, agents and
 * identities, for the command line and the console.
 */
public final class AccessAdmin {
  private final AccessStores access;
  private final Audit audit;
  private final Actor actor;

  public AccessAdmin(AccessStores access, Audit audit, Actor actor) {
    this.access = access;
    this.audit = audit;
    this.actor = actor;
  }

  public Workspace addWorkspace(String name) {
    Workspace workspace = access.workspaces().add(name);
    record("workspace.add", workspace.id(), workspace.name());
    return workspace;
  }

  /** Creates a pairing link to the relay at {@code origin}. */
  public String addPairing(String origin, Workspace workspace, String browserName) {
    String code = access.pairings().add(workspace, browserName);
    record("pairing.add", workspace.id(), browserName.strip());
    return origin + SharedRules.PAIRING_LINK_PATH + code;
  }

  public void revoke(Browser browser) {
    access.browsers().revoke(browser.id());
    record("browser.revoke", browser.workspaceId(), browser.name());
  }

  public void revoke(StoredDevice device) {
    access.devices().revoke(device);
    audit.record(
        AuditEvent.of(actor, "device.revoke")
            .withWorkspace(access.browsers().get(device.browserId()).workspaceId())
            .withSubject(device.name())
            .withDetail(device.id().value()));
  }

  /** Returns the token. */
  public String addAgent(String name, Role role, Workspace home) {
    String token = access.agents().add(name, role, home);
    audit.record(
        AuditEvent.of(actor, "agent.add")
            .withWorkspace(home.id())
            .withSubject(name.strip())
            .withDetail(role.toString()));
    return token;
  }

  public void setRole(Agent agent, RoleChoice choice, Workspace workspace) {
    choice
        .role()
        .ifPresentOrElse(
            role -> access.agents().setRole(agent.id(), role, workspace),
            () -> access.agents().removeRole(agent.id(), workspace));
    audit.record(
        AuditEvent.of(actor, "agent.role")
            .withWorkspace(workspace.id())
            .withSubject(agent.name())
            .withDetail(choice.toString()));
  }

  public void revoke(Agent agent) {
    long home = agent.homeWorkspace().id();
    access.agents().revoke(agent.id());
    record("agent.revoke", home, agent.name());
  }

  /**
   * Adds an identity for a site in one browser.
   *
   * @param origins the identity's main origin first
   * @param workspace if empty, the browser's, or else {@code default}
   * @param browserName if null, the workspace's only browser, or the first that pairs
   */
  public Identity addIdentity(
      String name,
      List<String> origins,
      Optional<Workspace> workspace,
      @Nullable String browserName) {
    List<Site> sites = origins.stream().map(WebUrl::parseOrigin).map(Site::of).toList();
    long workspaceId =
        workspace
            .map(Workspace::id)
            .orElseGet(
                () ->
                    browserName == null
                        ? access.workspaces().getNamed("default").id()
                        : access.browsers().getNamed(browserName).workspaceId());
    Optional<Browser> browser = access.browsers().choose(workspaceId, browserName);
    Identity identity =
        access.identities().add(name, sites, workspaceId, browser.map(Browser::id).orElse(null));
    record("identity.add", identity);
    return identity;
  }

  public void setState(Identity identity, Identity.State state) {
    access.identities().setState(identity.id(), state);
    record(
        switch (state) {
          case ACTIVE -> "identity.enable";
          case DISABLED -> "identity.disable";
          case REMOVED -> "identity.remove";
        },
        identity);
  }

  private void record(String action, long workspaceId, String subject) {
    audit.record(AuditEvent.of(actor, action).withWorkspace(workspaceId).withSubject(subject));
  }

  private void record(String action, Identity identity) {
    audit.record(
        AuditEvent.of(actor, action)
            .withWorkspace(identity.workspaceId())
            .withSubject(identity.name())
            .withOrigin(identity.origin()));
  }
}
