package dev.baton.e2e.harness;

import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;

/**
 * The JUnit extension that gives each spec a {@link TestEnvironment} and cleans up afterwards.
 * JUnit closes the environment at the end of the method, class or run that owns it.
 */
@OwnEnvironment
final class EnvironmentExtension implements BeforeEachCallback, AfterEachCallback {
  private static final OwnEnvironment DEFAULTS =
      EnvironmentExtension.class.getAnnotation(OwnEnvironment.class);

  @Override
  public void beforeEach(ExtensionContext test) {
    var scope = test;
    while (scope.getParent().isPresent() && optionsOf(scope) == DEFAULTS) {
      scope = scope.getParent().orElseThrow();
    }
    var runsInParallel = test.getRequiredTestClass().isAnnotationPresent(RunsInParallel.class);
    var store = scope.getStore(Namespace.create(scope.getUniqueId(), runsInParallel));
    var environment = store.get(TestEnvironment.class, TestEnvironment.class);
    if (environment != null && !environment.isUsable()) {
      store.remove(TestEnvironment.class, TestEnvironment.class).close();
      environment = null;
    }
    if (environment == null) {
      environment = start(optionsOf(scope), test);
      store.put(TestEnvironment.class, environment);
    }
    ((Spec) test.getRequiredTestInstance()).attachEnvironment(environment);
  }

  @Override
  public void afterEach(ExtensionContext test) {
    var spec = (Spec) test.getRequiredTestInstance();
    if (spec.environment == null) {
      return;
    }
    try {
      test.getExecutionException()
          .ifPresent(failure -> spec.environment.saveFailureFiles(failure, failureFolderOf(test)));
    } finally {
      spec.releaseEnvironment();
    }
  }

  private static TestEnvironment start(OwnEnvironment options, ExtensionContext test) {
    var environment = new TestEnvironment(options);
    try {
      environment.pair(options.pairing());
      return environment;
    } catch (RuntimeException e) {
      try (environment) {
        environment.saveFailureFiles(e, failureFolderOf(test));
        throw e;
      }
    }
  }

  private static OwnEnvironment optionsOf(ExtensionContext scope) {
    return scope
        .getElement()
        .map(element -> element.getAnnotation(OwnEnvironment.class))
        .orElse(DEFAULTS);
  }

  private static Path failureFolderOf(ExtensionContext test) {
    var method = test.getRequiredTestMethod().getName();
    var invocation = test.getUniqueId().replaceFirst(".*?(#(\\d+)])?$", "$2");
    var name = test.getRequiredTestClass().getSimpleName() + "." + method + invocation;
    return Project.TARGET.resolve("failures").resolve(name);
  }
}
