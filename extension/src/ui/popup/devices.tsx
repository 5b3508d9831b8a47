import type { PopupView } from '../../protocol/screens';
import { Button } from '../components';
import { Entry } from './control';
import type { SectionProps } from './requests';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The popup's list of the phones that may finish handoffs. */
export function Devices({ view: { devices }, ask }: SectionProps) {
  return (
    <section>
      <div class="row">
        <h2>Devices</h2>
        <Button kind="quiet" onClick={() => ask({ type: 'add_device' })}>
          Add a phone
        </Button>
      </div>
      {devices.length === 0 && <p class="muted">None yet. A phone can finish a handoff when you are away.</p>}
      <ul>
        {devices.map((device) => (
          <li key={device.id} class="row">
            <Entry name={device.name} detail={detailOf(device)} />
            <Button
              kind="quiet"
              label={device.name}
              onClick={() => ask({ type: 'remove_device', deviceId: device.id })}
            >
              Remove
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function detailOf({ formerHost, lastUsedAt, addedAt }: PopupView['devices'][number]): string {
  if (formerHost) return `added for ${formerHost}: add it again`;
  return lastUsedAt ? `last used ${DATE.format(lastUsedAt)}` : `never used; added ${DATE.format(addedAt)}`;
}
