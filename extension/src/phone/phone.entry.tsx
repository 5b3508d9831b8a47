import { render } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { DEVICE_PATH } from '../protocol/rules';
import { AddScreen } from './add-screen';
import { Alert, Card } from './card';
import { CardScreen } from './card-screens';
import { Connection } from './connection';
import { PageScreen } from './page-screen';
import { ADD_A_PHONE, describeProblem } from './problems';
import { routeOf } from './route';
import { useStore } from './store';

// Entry point of the script in the relay's link pages. Until a device has signed in, the relay's own card stays.

const route = routeOf(location);
const isDevicePage = location.pathname.startsWith(DEVICE_PATH);
const relayCard = document.querySelector('main');

function App({ connection }: { connection: Connection }) {
  const { phase, problem, status } = useStore(connection.state);
  const hasOwnScreen = status !== undefined || phase === 'reconnecting' || isDevicePage;
  useLayoutEffect(() => {
    if (hasOwnScreen) relayCard?.remove();
    else if (relayCard && !relayCard.isConnected) document.body.prepend(relayCard);
  }, [hasOwnScreen]);

  if (status?.screen === 'page') return <PageScreen status={status} connection={connection} />;
  if (status) return <CardScreen key={status.screen} status={status} connection={connection} />;
  const alert = <Alert text={problem && describeProblem(problem)} />;
  if (phase === 'reconnecting') return <Card heading="Reconnecting…">{alert}</Card>;
  if (!isDevicePage) return alert;
  return (
    <Card heading="Your agents">
      <p>Show your passkey to pause or resume the agents in your browser, and to see their sites.</p>
      <button type="button" data-action="continue">
        Continue here
      </button>
      {alert}
    </Card>
  );
}

function screen() {
  const { browserId, invitation } = route?.deviceLink ?? {};
  if (route && browserId && invitation) return <AddScreen route={route} link={{ browserId, invitation }} />;
  if (route) {
    const connection = new Connection(route);
    // The relay's card is replaced as the handoff's state changes, and its button with it.
    addEventListener(
      'click',
      ({ target }) => target instanceof Element && target.closest('[data-action=continue]') && connection.start(),
    );
    connection.state.subscribe(({ phase }) => document.body.classList.toggle('signing-in', phase === 'signing_in'));
    return <App connection={connection} />;
  }
  if (!isDevicePage) return null;
  return (
    <Card heading="This link is incomplete">
      <p>{ADD_A_PHONE} Then scan its code with this phone.</p>
    </Card>
  );
}

if (isDevicePage) relayCard?.remove();
// Scanning a second code into the same tab changes only the fragment.
addEventListener('hashchange', () => location.reload());
render(screen(), document.body.insertBefore(document.createElement('div'), document.querySelector('#trouble')));
