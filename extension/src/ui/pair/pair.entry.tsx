import { render } from 'preact';
import { useState } from 'preact/hooks';
import { parsePairingLink } from '../../common/pairing-link';
import { Brand, ErrorMessage, Outcome } from '../components';
import { useScreen } from '../use-screen';

// The page on which the person confirms pairing this browser with a relay.

const link = new URLSearchParams(location.search).get('link') ?? '';
const target = parsePairingLink(link);

function Pair() {
  const { view, ask, error, busy } = useScreen<'pair'>();
  const [paired, setPaired] = useState(false);
  if (!target) return <Outcome heading="This is not a pairing link" text={'Get a new one with "baton pair".'} />;
  if (!view) return null;
  const { current } = view;
  if (current?.isManaged) {
    const text = `${current.relayUrl} runs it as "${current.browserName}", and that cannot be changed. Open the link in your own browser.`;
    return <Outcome heading="This browser is already paired" text={text} />;
  }
  if (paired && current) {
    const text = `This browser is "${current.browserName}" on ${current.relayUrl}. Next, connect an agent on the set-up page, or with "baton agent add NAME".`;
    return <Outcome heading="Paired" text={text} />;
  }

  const submit = async (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const allSites = new FormData(event.currentTarget).get('sites') === 'all';
    setPaired(await ask({ type: 'pair', link, allSites }));
  };
  return (
    <main class="card">
      <form class="stack" onSubmit={submit}>
        <Brand />
        <h1>Connect this browser to your relay</h1>
        <p class="address">{target.relayUrl}</p>
        {current && !busy && (
          <p class="notice">
            This browser is already paired with {current.relayUrl} as "{current.browserName}". Going on replaces that
            pairing, and forgets the sites that you allowed or denied.
          </p>
        )}
        <fieldset>
          <legend>Where may its agents work, signed in as you?</legend>
          <Choice value="ask" label="Ask me for each site" hint="You decide the first time an agent wants a site." />
          <Choice value="all" label="Allow all sites" hint="For every agent. Local and private addresses still ask." />
        </fieldset>
        {target.exposed && (
          <label class="notice choice">
            <input type="checkbox" required />
            <span>Connect without encryption. Anyone on the network could read my pages and act as my agents.</span>
          </label>
        )}
        <ErrorMessage text={error} />
        <div class="actions">
          <button type="submit" class="primary" disabled={busy}>
            Pair
          </button>
        </div>
      </form>
    </main>
  );
}

function Choice({ value, label, hint }: { value: string; label: string; hint: string }) {
  return (
    <div class="choice option">
      <input
        type="radio"
        name="sites"
        id={value}
        value={value}
        defaultChecked={value === 'ask'}
        aria-describedby={`${value}-hint`}
      />
      <div>
        <label for={value}>{label}</label>
        <p class="muted" id={`${value}-hint`}>
          {hint}
        </p>
      </div>
    </div>
  );
}

render(<Pair />, document.body);
