// The rules of policy/guard, applied to the present state. None awaits, so an input can follow its check directly.
import * as guard from '../policy/guard';
import type { Page } from '../policy/pages';
import { permissions, siteRules } from './grants';
import { pageState } from './holds';
import { pagesThatLeftSite } from './pages';
import { workspace } from './workspace';

function current(): guard.GuardState {
  return {
    ...siteRules(),
    ...pageState(),
    agents: workspace.value?.roster.agents ?? [],
    paused: permissions.value.paused,
    leftSite: pagesThatLeftSite(),
  };
}

export const ownPage = (agentId: string, pageId: string) => guard.ownPage(current(), agentId, pageId);
export const accessErrorFor = (scope: guard.CallScope) => guard.accessErrorFor(current(), scope);
export const mayUse = (page: Page, url: string) => guard.mayUse(current(), page, url);
export const visibleSummary = (page: Page, tab: guard.PageSummary) => guard.visibleSummary(current(), page, tab);
