// Decides whether a tab that the person shared stays the agent's after a navigation.

/** Chrome's transition types for the address bar and bookmarks. `Page.navigate` also counts as `typed`. */
const BROWSER_UI_TRANSITIONS = ['typed', 'generated', 'keyword', 'auto_bookmark'];

/** What the agent was doing when a navigation began. */
export type NavigationCause = 'navigate' | 'input';

/** Sharing ends when a tab leaves its site or its identity, unless the agent caused that or the person holds the tab. */
export function sharingAfterNavigation(facts: {
  isWithPerson: boolean;
  identityCoversUrl: boolean;
  isOnSharedSite: boolean;
  /** Undefined if the agent was doing nothing that navigates. */
  cause: NavigationCause | undefined;
  transitionType: string;
  transitionQualifiers: readonly string[];
}): 'unchanged' | 'moves_to_new_site' | 'ends' {
  const { identityCoversUrl, cause, transitionType, transitionQualifiers } = facts;
  if (facts.isWithPerson || (identityCoversUrl && facts.isOnSharedSite)) return 'unchanged';
  const isTyped = BROWSER_UI_TRANSITIONS.includes(transitionType) && !transitionQualifiers.includes('forward_back');
  const agentCausedIt = cause === 'navigate' || (cause === 'input' && !isTyped);
  if (!agentCausedIt) return 'ends';
  return identityCoversUrl ? 'moves_to_new_site' : 'unchanged';
}
