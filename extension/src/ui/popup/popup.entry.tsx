import { render } from 'preact';
import type { RelayStatus } from '../../protocol/screens';
import { Brand, ErrorMessage } from '../components';
import { useScreen } from '../use-screen';
import { Connection, PasteLink } from './connection';
import { Controls, Pages, Sites, UnattendedGrants } from './control';
import { Devices } from './devices';
import { Requests } from './requests';
import { Teaching } from './teaching';

// Entry point of the toolbar popup.

function Popup() {
  const { view, ask, error } = useScreen<'popup'>();
  if (!view) return null;
  return (
    <main class="popup">
      <header class="row">
        <Brand />
        <span class={`status ${view.link?.state.type ?? 'unpaired'}`} role="status">
          {statusOf(view.link)}
        </span>
      </header>
      <ErrorMessage text={error} />
      {view.link ? (
        <>
          <Requests view={view} ask={ask} />
          <Controls view={view} ask={ask} />
          <Teaching view={view} ask={ask} />
          <Pages view={view} ask={ask} />
          <Sites view={view} ask={ask} />
          <UnattendedGrants view={view} ask={ask} />
          <Devices view={view} ask={ask} />
          <Connection link={view.link} ask={ask} />
        </>
      ) : (
        <section class="stack">
          <p>
            Run <code>baton pair</code> and open its link in this browser. If the relay is on another machine, paste the
            link here.
          </p>
          <PasteLink />
        </section>
      )}
    </main>
  );
}

function statusOf(link: RelayStatus | undefined): string {
  return link ? { online: 'Connected', offline: 'Offline', refused: 'Refused' }[link.state.type] : 'Not paired';
}

render(<Popup />, document.body);
