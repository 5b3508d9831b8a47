package dev.baton.e2e.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * Marks the specs that {@code scripts/test} runs without {@code --all}. Together they have about a
 * minute and a half. They cannot use a real application, nginx, a {@link Desktop}, the widget pages
 * or {@code e2e/clients}, because that command installs none of these.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@Tag("main-story")
public @interface MainStory {}
