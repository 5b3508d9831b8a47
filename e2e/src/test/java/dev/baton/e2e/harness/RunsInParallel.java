package dev.baton.e2e.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Marks spec classes that mostly wait, for example for a timeout or a back-off. They run one after
 * another, in parallel with the unmarked specs, and in a separate {@link TestEnvironment}. Specs
 * that keep the processor busy would gain nothing from this on two cores.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Execution(ExecutionMode.CONCURRENT)
@ResourceLock("parallel-specs")
public @interface RunsInParallel {}
