package dev.baton.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * nginx on loopback with deploy/nginx.conf, of which only names, ports and paths are changed. It
 * also listens without TLS, for simulated browsers and agents.
 */
public final class Nginx implements AutoCloseable {
  private static final String HOST = "baton.example.com";
  private static final String UPSTREAM_LINE = "server 127.0.0.1:7331 max_fails=0;";
  private static final String MAIN =
      """
      daemon off;
      master_process off;
      pid nginx.pid;
      events { worker_connections 2000; }
      http {
        client_body_temp_path spool;
        proxy_temp_path spool;
        fastcgi_temp_path spool;
        scgi_temp_path spool;
        uwsgi_temp_path spool;
        access_log baton.log;
        include baton.conf;
      }""";

  private final Path folder = Project.createTempFolder("nginx");
  private final SSLContext trust;
  private final int port;
  private final int plainPort;
  private final ChildProcess program;

  public Nginx(int relayPort) throws Exception {
    this(List.of(relayPort), Map.of());
  }

  /**
   * Sends requests to the relays in turn, except those whose path matches a regular expression in
   * {@code fixedRoutes}, which go to the port that it maps to.
   */
  Nginx(List<Integer> relayPorts, Map<String, Integer> fixedRoutes) throws Exception {
    trust = newCertificate();
    var ports = Project.freePorts(2, relayPorts);
    port = ports.get(0);
    plainPort = ports.get(1);
    var upstreams = relayPorts.stream().map(each -> UPSTREAM_LINE.replace("7331", "" + each));
    var site = Files.readString(Project.ROOT.resolve("deploy/nginx.conf"));
    for (var change :
        Map.of(
                "listen 443",
                "listen 127.0.0.1:" + plainPort + "; listen 127.0.0.1:" + port,
                UPSTREAM_LINE,
                upstreams.collect(Collectors.joining("\n")),
                "/etc/letsencrypt/live/" + HOST + "/",
                "",
                "/var/log/nginx/",
                "")
            .entrySet()) {
      assertThat(site).contains(change.getKey());
      site = site.replace(change.getKey(), change.getValue());
    }
    Files.writeString(folder.resolve("baton.conf"), withFixedRoutes(site, fixedRoutes));
    Files.writeString(folder.resolve("nginx.conf"), MAIN);
    var nginx = Project.findProgram("nginx").map(Path::toString).orElse("/usr/sbin/nginx");
    program =
        new ChildProcess(
            new ProcessBuilder(nginx, "-p", folder + "/", "-c", "nginx.conf", "-e", "stderr"),
            folder.resolve("baton.log"));
    Wait.eventually(() -> assertThat(folder.resolve("nginx.pid")).as(log()).exists());
    // A body that nginx tries to put on disk now fails its request.
    Files.delete(folder.resolve("spool"));
  }

  private static String withFixedRoutes(String site, Map<String, Integer> routes) {
    if (routes.isEmpty()) {
      return site;
    }
    assertThat(site).contains("http://baton;");
    var map = new StringBuilder("map $uri $baton_target { default baton;\n");
    routes.forEach((path, to) -> map.append("\"~%s\" 127.0.0.1:%d;\n".formatted(path, to)));
    return map + "}\n" + site.replace("http://baton;", "http://$baton_target;");
  }

  private SSLContext newCertificate() throws Exception {
    var command =
        "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout privkey.pem -out fullchain.pem"
            + " -subj /CN=%s -addext subjectAltName=DNS:%s,IP:127.0.0.1".formatted(HOST, HOST);
    var openssl = new ProcessBuilder(command.split(" ")).directory(folder.toFile()).start();
    assertThat(openssl.waitFor()).as(command).isZero();
    var store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (var pem = Files.newInputStream(folder.resolve("fullchain.pem"))) {
      store.setCertificateEntry(
          HOST, CertificateFactory.getInstance("X.509").generateCertificate(pem));
    }
    var managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    managers.init(store);
    var context = SSLContext.getInstance("TLS");
    context.init(null, managers.getTrustManagers(), null);
    return context;
  }

  public String publicUrl() {
    return "https://" + HOST + ":" + port;
  }

  /** The port without TLS. */
  public int plainPort() {
    return plainPort;
  }

  /** A public URL as the spec itself reaches it, since only the browser resolves the name. */
  public String byAddress(String url) {
    assertThat(url).startsWith(publicUrl());
    return "https://127.0.0.1:" + port + url.substring(publicUrl().length());
  }

  /** A client that trusts this certificate alone. */
  public HttpClient.Builder client() {
    return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).sslContext(trust);
  }

  /** All that nginx has written: accesses, errors and its own output. */
  public String log() {
    return ChildProcess.read(logFile());
  }

  Path logFile() {
    return folder.resolve("baton.log");
  }

  /**
   * The ports of the relays that answered the finished requests of a kind, such as {@code GET /h
   * 200}.
   */
  public List<Integer> relaysThatAnswered(String request) {
    return log()
        .lines()
        .filter(line -> line.contains("] " + request + " "))
        .map(line -> Integer.valueOf(line.substring(line.lastIndexOf(':') + 1)))
        .toList();
  }

  @Override
  public void close() {
    program.kill();
    Project.delete(folder);
  }
}
