import { useState } from 'preact/hooks';
import { parsePairingLink } from '../../common/pairing-link';
import type { RelayStatus } from '../../protocol/screens';
import { Button, ErrorMessage } from '../components';
import type { Ask } from '../use-screen';

// The popup's section about the relay: connection state, pairing and unpairing.

export function Connection({ link, ask }: { link: RelayStatus; ask: Ask<'popup'> }) {
  const [unpairing, setUnpairing] = useState(false);
  const { state, relayUrl, browserName, workspaceName } = link;
  return (
    <section class="stack">
      <h2>Relay</h2>
      <p class="muted">
        {relayUrl} {link.isManaged ? 'runs' : 'knows'} this browser as "{browserName}"
        {workspaceName && `, in the workspace "${workspaceName}"`}.
      </p>
      {state.type === 'offline' && <p class="notice">The relay does not answer. Baton keeps trying.</p>}
      {state.type === 'refused' && (
        <>
          <ErrorMessage text={state.message} />
          <Button onClick={() => ask({ type: 'reconnect' })}>Try again</Button>
        </>
      )}
      <details open={state.type === 'refused'} hidden={link.isManaged}>
        <summary>{state.type === 'refused' ? 'Give this browser a pairing of its own' : 'Change relay'}</summary>
        <div class="stack">
          <PasteLink />
          {unpairing ? (
            <Button onClick={() => ask({ type: 'unpair' })}>Yes, forget this relay and every allowed site</Button>
          ) : (
            <Button onClick={() => setUnpairing(true)}>Unpair</Button>
          )}
        </div>
      </details>
    </section>
  );
}

/**
 * Pasting is the only way to pair with a relay that is not on loopback, so that no web site can offer its own relay.
 */
export function PasteLink() {
  const [error, setError] = useState<string>();
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const link = String(new FormData(event.currentTarget).get('link')).trim();
    if (parsePairingLink(link)) void chrome.tabs.create({ url: `pair.html?link=${encodeURIComponent(link)}` });
    else setError('That is not a pairing link. One looks like https://baton.example.com/pair/bp_…');
  };
  return (
    <form class="stack" onSubmit={submit}>
      <div class="row">
        <input
          type="text"
          name="link"
          aria-label="Pairing link"
          placeholder="Paste a pairing link"
          autocomplete="off"
        />
        <button type="submit">Continue</button>
      </div>
      <ErrorMessage text={error} />
    </form>
  );
}
