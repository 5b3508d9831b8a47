import { render } from 'preact';
import { useState } from 'preact/hooks';
import { PRIVATE_ADDRESS_WARNING } from '../../common/site-answers';
import type { Answer } from '../../protocol/screens';
import { Brand, Button, ErrorMessage, Outcome } from '../components';
import { useScreen } from '../use-screen';

// The page that asks the person whether an agent may use a site.

function Consent() {
  const { view, ask, error, busy } = useScreen<'consent'>();
  const [outcome, setOutcome] = useState<{ heading: string; text: string }>();
  if (outcome) return <Outcome {...outcome} />;
  if (!view || (busy && !view.request)) return null;
  if (!view.request) {
    const text =
      "It has been answered, another choice has settled it, or it belongs to another browser. Baton's popup lists what is allowed here.";
    return <Outcome heading="This request is not open" text={text} />;
  }

  const { agent, site, isPrivate, browserName } = view.request;
  const outcomes = {
    once: { heading: 'Allowed once', text: `${agent} may use ${site} until its pages there close.` },
    always: { heading: 'Allowed', text: `${agent} may use ${site} until you revoke that in Baton's popup.` },
    deny: {
      heading: 'Denied',
      text: `${agent} may not use ${site} or its subdomains, even if you allow all sites. This lasts until you press Undo in Baton's popup, also after the browser restarts.`,
    },
  };
  const sendAnswer = async (answer: Answer) => (await ask({ type: 'answer', answer })) && setOutcome(outcomes[answer]);
  return (
    <main class="card stack">
      <Brand />
      <h1>
        Let <bdi>{agent}</bdi> use {site}?
      </h1>
      <p>
        It will work in background tabs of this browser ({browserName}), <strong>signed in as you</strong>. There it can
        read and do whatever you can on {site} and its subdomains.
      </p>
      {isPrivate && <p class="notice">{PRIVATE_ADDRESS_WARNING}</p>}
      <p class="muted">
        Passwords, codes and card numbers stay hidden from it. Once lasts until its pages there close.
      </p>
      <ErrorMessage text={error} />
      <div class="actions">
        <Button kind="primary" onClick={() => sendAnswer('once')}>
          Allow once
        </Button>
        <Button onClick={() => sendAnswer('always')}>Always allow</Button>
        <Button onClick={() => sendAnswer('deny')}>Deny</Button>
      </div>
    </main>
  );
}

render(<Consent />, document.body);
