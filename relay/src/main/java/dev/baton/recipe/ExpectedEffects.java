package dev.baton.recipe;

import java.util.List;

/**
 * What a step caused when it was recorded, and must cause again. The texts are {@link Template}s.
 *
 * @param invisible it changes nothing that the browser can observe
 * @param resets its select acts on the choice and then shows none, as an "Add filter" menu does
 * @param request it sends a request that changes something
 * @param newTab it opens a tab or a pop-up, which later steps can use
 * @param message the confirmation that the page shows; empty if there is none to check
 * @param usualMessages other messages that the page showed, which therefore mean no failure
 */
public record ExpectedEffects(
    boolean invisible,
    boolean resets,
    boolean request,
    boolean download,
    boolean newTab,
    boolean closesTab,
    String message,
    List<String> usualMessages) {
  public static final ExpectedEffects NONE =
      new ExpectedEffects(false, false, false, false, false, false, "", List.of());
}
