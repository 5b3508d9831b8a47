package dev.baton.e2e.harness;

import java.util.concurrent.Callable;

/** Runs code whose checked exceptions can only fail the spec. */
public final class Unchecked {
  private Unchecked() {}

  /** Work with no result. */
  public interface Work {
    void run() throws Exception;
  }

  public static <T> T get(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  public static void run(Work work) {
    get(
        () -> {
          work.run();
          return true;
        });
  }
}
