package dev.baton.protocol;

import org.jspecify.annotations.Nullable;

/**
 * What the relay can ask of a browser. The set is closed: nothing here carries script or raw CDP.
 *
 * @param <R> the result
 */
public sealed interface Command<R>
    permits PageCommand,
        RecipeCommand,
        Act,
        Command.AskConsent,
        Command.Open,
        Command.ListPages,
        Command.Close,
        Command.Prepare,
        Command.Offer,
        Command.Resume,
        Command.Withdraw {
  /** Succeeds once the agent has a grant for a site that has no identity yet. */
  record AskConsent(String origin) implements Command<Result.Empty> {}

  /** Opens a URL in a new background tab. */
  record Open(IdentityId identityId, String url) implements Command<PageView> {}

  /** Lists the agent's pages. */
  record ListPages() implements Command<Result.Pages> {}

  /** Closes a page, or releases it if the person shared it. */
  record Close(PageId pageId) implements Command<Result.Empty> {}

  /**
   * Finds or opens the window in which the agent prepares a handoff, and navigates it to {@code
   * url}.
   */
  record Prepare(IdentityId identityId, @Nullable String url, @Nullable PageId pageId)
      implements Command<PageView> {}

  /**
   * Returns a view of a page that the person has handed back. If the agent may not read the page,
   * returns only its origin and does not ask for consent.
   */
  record Resume(PageId pageId) implements Command<PageView> {}

  /**
   * Delivers a new or changed handoff. It carries state and sends no input, so the extension
   * accepts it even after the deadline. Fails with {@code person_has_page} if it would move a held
   * page.
   */
  record Offer(HandoffOffer handoff) implements Command<Result.Offered> {}

  /**
   * Makes the move {@code cancel} or {@code close} if that is still possible. If the move is made,
   * the extension sends an event.
   */
  record Withdraw(HandoffId handoffId, HandoffMove move) implements Command<Result.Empty> {}
}
