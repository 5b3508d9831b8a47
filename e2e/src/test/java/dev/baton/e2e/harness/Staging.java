package dev.baton.e2e.harness;

import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;

/** Puts each spec on its stage, and clears the stage after it. JUnit closes it with its scope. */
@OwnStage
final class Staging implements BeforeEachCallback, AfterEachCallback {
  private static final OwnStage USUAL = Staging.class.getAnnotation(OwnStage.class);

  @Override
  public void beforeEach(ExtensionContext test) {
    var scope = test;
    while (scope.getParent().isPresent() && setUpOf(scope) == USUAL) {
      scope = scope.getParent().orElseThrow();
    }
    var isAside = test.getRequiredTestClass().isAnnotationPresent(Aside.class);
    var store = scope.getStore(Namespace.create(scope.getUniqueId(), isAside));
    var stage = store.get(Stage.class, Stage.class);
    if (stage != null && !stage.isUsable()) {
      store.remove(Stage.class, Stage.class).close();
      stage = null;
    }
    if (stage == null) {
      stage = start(setUpOf(scope), test);
      store.put(Stage.class, stage);
    }
    ((Spec) test.getRequiredTestInstance()).enter(stage);
  }

  @Override
  public void afterEach(ExtensionContext test) {
    var spec = (Spec) test.getRequiredTestInstance();
    if (spec.stage == null) {
      return;
    }
    try {
      test.getExecutionException()
          .ifPresent(failure -> spec.stage.keepEvidence(failure, evidenceOf(test)));
    } finally {
      spec.exit();
    }
  }

  private static Stage start(OwnStage setUp, ExtensionContext test) {
    var stage = new Stage(setUp);
    try {
      stage.pair(setUp.pairing());
      return stage;
    } catch (RuntimeException e) {
      try (stage) {
        stage.keepEvidence(e, evidenceOf(test));
        throw e;
      }
    }
  }

  private static OwnStage setUpOf(ExtensionContext scope) {
    return scope.getElement().map(element -> element.getAnnotation(OwnStage.class)).orElse(USUAL);
  }

  private static Path evidenceOf(ExtensionContext test) {
    var method = test.getRequiredTestMethod().getName();
    var invocation = test.getUniqueId().replaceFirst(".*?(#(\\d+)])?$", "$2");
    var name = test.getRequiredTestClass().getSimpleName() + "." + method + invocation;
    return Project.TARGET.resolve("failures").resolve(name);
  }
}
