package dev.baton.e2e.harness;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.jar.JarFile;

/**
 * Runs the built jar's admin commands in this JVM, in a separate class loader. Every spec adds an
 * agent, and starting a JVM each time would take longer than the specs do.
 */
final class Cli {
  private static final Method RUN = Unchecked.get(Cli::load);

  private Cli() {}

  private static Method load() throws Exception {
    var path = new URL[] {Project.JAR.toUri().toURL()};
    var loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
    try (var jar = new JarFile(Project.JAR.toFile())) {
      var main = loader.loadClass(jar.getManifest().getMainAttributes().getValue("Main-Class"));
      var run = main.getDeclaredMethod("run", PrintWriter.class, PrintWriter.class, String[].class);
      run.setAccessible(true);
      return run;
    }
  }

  /** The standard output of a command, which must succeed. */
  static String run(String... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    var thread = Thread.currentThread();
    var ownLoader = thread.getContextClassLoader();
    thread.setContextClassLoader(RUN.getDeclaringClass().getClassLoader());
    try {
      var status =
          Unchecked.get(
              () -> RUN.invoke(null, new PrintWriter(out), new PrintWriter(err), arguments));
      if (!status.equals(0)) {
        throw new IllegalStateException("baton " + String.join(" ", arguments) + ": " + out + err);
      }
      return out.toString();
    } finally {
      thread.setContextClassLoader(ownLoader);
    }
  }
}
