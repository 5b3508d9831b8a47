import { useState } from 'preact/hooks';
import { type DeviceLink, deviceLink } from '../common/devices/links';
import { MAX_DEVICE_NAME_LENGTH } from '../protocol/wire';
import { Alert, Card } from './card';
import { addThisDevice } from './handshake';
import { describeProblem, problemOf } from './problems';
import type { Route } from './route';

const KINDS: [pattern: RegExp, name: string][] = [
  [/iPhone/, 'iPhone'],
  [/iPad/, 'iPad'],
  [/Android.*Mobile/, 'Android phone'],
  [/Android/, 'Android tablet'],
  [/Mobile/, 'Phone'],
];

/** The page that an Add a phone link opens. */
export function AddScreen({ route, link }: { route: Route; link: Required<DeviceLink> }) {
  const [isBusy, setIsBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [browserName, setBrowserName] = useState<string>();

  const add = async (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget).get('name'));
    setIsBusy(true);
    setProblem(undefined);
    try {
      setBrowserName(await addThisDevice(route, link.invitation, name));
      history.replaceState(null, '', deviceLink(location.origin, { browserId: link.browserId }));
    } catch (error) {
      setProblem(describeProblem(problemOf(error)));
    }
    setIsBusy(false);
  };

  if (browserName !== undefined) {
    return (
      <Card key="added" heading="This phone is added">
        <p>When an agent in “{browserName}” needs you, open its link here and press Continue here.</p>
        <p>Bookmark this page to pause the agents, or revoke a site, at any time.</p>
      </Card>
    );
  }
  return (
    <Card heading="Finish handoffs on this phone">
      <p>
        This makes a passkey. With it, and your face, finger or PIN, you can finish what an agent asks of you while you
        are away from your computer.
      </p>
      <form onSubmit={add}>
        <label>
          Name
          <input
            type="text"
            name="name"
            maxLength={MAX_DEVICE_NAME_LENGTH}
            autocomplete="off"
            defaultValue={KINDS.find(([pattern]) => pattern.test(navigator.userAgent))?.[1] ?? 'Web browser'}
          />
        </label>
        <button type="submit" disabled={isBusy}>
          Add this phone
        </button>
      </form>
      <Alert text={problem} />
    </Card>
  );
}
