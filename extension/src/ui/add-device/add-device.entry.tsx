import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { encode } from 'uqr';
import type { AddDeviceView } from '../../protocol/screens';
import { MAX_DEVICES } from '../../protocol/wire';
import { Brand, Button, ErrorMessage, Outcome } from '../components';
import { useScreen } from '../use-screen';

// The page that Add a phone opens: a link for the phone, as a QR code and as text.

function AddDevice() {
  const { view, ask, error } = useScreen<'add_device'>();
  const hasExpired = useIsPast(view?.state === 'open' ? view.expiresAt : undefined);
  if (!view) return null;
  if (view.state === 'added') {
    const text = `Open a handoff's link on it, and press Continue here. Baton's popup lists your devices, and can remove one.`;
    return <Outcome heading={`${view.deviceName} is added`} text={text} />;
  }
  return (
    <main class="card stack">
      <Brand />
      <h1>Add a phone</h1>
      {view.state === 'expired' || hasExpired ? (
        <>
          <p>This link has expired.</p>
          <Button kind="primary" onClick={() => ask({ type: 'renew' })}>
            Make a new link
          </Button>
        </>
      ) : (
        <Instructions view={view} />
      )}
      <ErrorMessage text={error} />
    </main>
  );
}

function Instructions({ view }: { view: Exclude<AddDeviceView, { state: 'added' | 'expired' }> }) {
  switch (view.state) {
    case 'offline':
      return <p>This browser has not reached its relay yet. Pair it, or start the relay.</p>;
    case 'update_relay':
      return <p>The relay is too old for phones. Update the relay.</p>;
    case 'full':
      return <p>This browser has {MAX_DEVICES} devices, which is the limit. Remove one in Baton's popup first.</p>;
    case 'needs_https':
      return (
        <>
          <p>
            A phone proves itself with a passkey, and passkeys need an https host name. The relay's address is{' '}
            <strong>{view.publicUrl}</strong>.
          </p>
          <p>
            Put the relay behind a proxy with TLS, or a private tunnel such as Tailscale Serve. Then start it with that
            name, and this page shows a QR code:
          </p>
          <p class="address">baton serve --public-url https://baton.example.com</p>
          <p class="muted">The steps for both are in docs/self-hosting.md.</p>
        </>
      );
    case 'open':
      return (
        <>
          <p>
            Scan this with the phone's camera, and press <strong>Add this phone</strong> there. It can then finish
            handoffs when you are away from this computer.
          </p>
          <QrCode text={view.link} />
          <p class="address link">{view.link}</p>
          {!view.isOnline && <p class="notice">The relay does not answer. The link works once it is back.</p>}
          <p class="muted">
            The link works once, for 10 minutes. Give it to nobody, and never to an agent: whoever uses it can act in
            this browser's handoffs.
          </p>
        </>
      );
  }
}

/** Black on white in both themes, since some cameras do not read an inverted code. */
function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="QR code of the link"
      shape-rendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join('')} fill="#000" />
    </svg>
  );
}

function useIsPast(time: number | undefined): boolean {
  const [pastTime, setPastTime] = useState<number>();
  useEffect(() => {
    if (time === undefined) return undefined;
    const timer = setTimeout(setPastTime, time - Date.now(), time);
    return () => clearTimeout(timer);
  }, [time]);
  return time !== undefined && pastTime === time;
}

render(<AddDevice />, document.body);
