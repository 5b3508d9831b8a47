import { CDP } from './cdp';
import type { Tab } from './tab';

interface LoginPrompt {
  id: string;
  origin: string;
  sessionId: string | undefined;
}

/** The requests of a device's Tab that wait for a name and password, as for HTTP Basic. Chrome shows no prompt. */
export class LoginPrompts {
  #open: LoginPrompt[] = [];

  constructor(private readonly tab: Tab) {
    tab[CDP].events.listen(tab.ended, ({ method, params, sessionId }) => {
      if (method === 'Fetch.authRequired') {
        this.#open.push({ id: params.requestId, origin: params.authChallenge.origin, sessionId });
      } else if (method === 'Page.frameStartedNavigating' && tab.loads.isTop(params.frameId)) {
        if (!/samedocument/i.test(params.navigationType)) this.#open = [];
      }
    });
  }

  get first(): LoginPrompt | undefined {
    return this.#open[0];
  }

  /** Answers every waiting request of the first prompt's origin. Without credentials, it cancels them. */
  answer(credentials: { username: string; password: string } | undefined): void {
    const answered = this.#open.filter(({ origin }) => origin === this.first?.origin);
    this.#open = this.#open.filter((prompt) => !answered.includes(prompt));
    const authChallengeResponse = credentials
      ? ({ response: 'ProvideCredentials', ...credentials } as const)
      : ({ response: 'CancelAuth' } as const);
    for (const { id: requestId, sessionId } of answered) {
      // The request may have been cancelled meanwhile.
      this.tab[CDP].send('Fetch.continueWithAuth', { requestId, authChallengeResponse }, sessionId).catch(() => {});
    }
  }
}
