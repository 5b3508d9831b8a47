package dev.baton.e2e.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.e2e.harness.Unchecked;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One simulated user's records on a relay: a workspace with a browser and two agents, each with an
 * identity.
 */
public record Account(int number) {
  /** All accounts use the same two sites, as real users often would. */
  public static final List<String> HOSTS = List.of("mail.example.com", "shop.example.com");

  public String browserId() {
    return "b_" + number;
  }

  String secret() {
    return "bs_" + number;
  }

  public String agentId(int agent) {
    return "a_" + number + "_" + agent;
  }

  public String token(int agent) {
    return "bt_" + number + "_" + agent;
  }

  /**
   * Inserts the accounts from {@code from} up to {@code to} in one transaction. Using the admin
   * commands would take six runs for each account.
   */
  public static List<Account> insertRange(String jdbcUrl, int from, int to) {
    var accounts = IntStream.range(from, to).mapToObj(Account::new).toList();
    try (var database = new RelayDatabase(jdbcUrl)) {
      database.update(database.isSqlite() ? "BEGIN IMMEDIATE" : "BEGIN");
      accounts.forEach(account -> account.store(database));
      database.update("COMMIT");
    }
    return accounts;
  }

  private void store(RelayDatabase database) {
    var workspace = number + 2;
    database.update("INSERT INTO workspace (id, name) VALUES (?, ?)", workspace, "w" + number);
    database.update(
        "INSERT INTO browser (id, name, workspace_id, secret_hash, away_since) VALUES (?, ?, ?, ?, ?)",
        browserId(),
        browserId(),
        workspace,
        hash(secret()),
        System.currentTimeMillis());
    for (var agent = 0; agent < HOSTS.size(); agent++) {
      var host = HOSTS.get(agent);
      var identity = "i_" + number + "_" + agent;
      database.update(
          "INSERT INTO agent (id, name, token_hash) VALUES (?, ?, ?)",
          agentId(agent),
          agentId(agent),
          hash(token(agent)));
      database.update(
          "INSERT INTO role (agent_id, workspace_id, role) VALUES (?, ?, 'EDIT')",
          agentId(agent),
          workspace);
      database.update(
          "INSERT INTO identity (id, name, workspace_id, browser_id, origins, state) VALUES (?, ?, ?, ?, ?, 'ACTIVE')",
          identity,
          host,
          workspace,
          browserId(),
          "https://" + host);
      database.update(
          "INSERT INTO identity_host (host, identity_id, workspace_id) VALUES (?, ?, ?)",
          host,
          identity,
          workspace);
    }
  }

  private static String hash(String secret) {
    var sha256 = Unchecked.get(() -> MessageDigest.getInstance("SHA-256"));
    return HexFormat.of().formatHex(sha256.digest(secret.getBytes(UTF_8)));
  }
}
