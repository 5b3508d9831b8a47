import type { PageStatus } from '../protocol/device-messages';
import type { Connection } from './connection';
import { Icon } from './icons';
import { Tool } from './toolbar';

/** An origin is never cut short. A long one wraps between its parts. */
export function Origin({ origin }: { origin: string }) {
  return (
    <bdi dir="ltr">{origin.split(/(?=\.|:\d)/).flatMap((part, index) => [<wbr key={String(index)} />, part])}</bdi>
  );
}

/** The page's true origin, in full. With a pop-up, also the choice between it and its opener. */
export function OriginBar({ page, connection }: { page: PageStatus | undefined; connection: Connection }) {
  const { origin = '', tabs = [], isLoading } = page ?? {};
  const shown = tabs.find(({ isShown }) => isShown);
  const isSecure = origin.startsWith('https:');
  return (
    <div class={isLoading ? 'origin loading' : 'origin'}>
      <p class={isSecure || !origin ? 'address' : 'address insecure'} aria-live="polite">
        {origin && <Icon name={isSecure ? 'secure' : 'insecure'} />}
        {origin ? <Origin origin={origin} /> : 'No web site'}
      </p>
      {tabs.length > 1 && (
        <select
          aria-label="Window"
          value={shown?.tabId}
          onChange={(event) => connection.send({ type: 'show_tab', tabId: Number(event.currentTarget.value) })}
        >
          {tabs.map(({ tabId }, index) => (
            <option key={tabId} value={tabId}>
              {index === 0 ? 'Page' : `Pop-up${tabs.length > 2 ? ` ${index}` : ''}`}
            </option>
          ))}
        </select>
      )}
      {shown?.canClose && (
        <Tool name="Close the pop-up" onClick={() => connection.send({ type: 'close_tab', tabId: shown.tabId })}>
          <Icon name="close" />
        </Tool>
      )}
    </div>
  );
}
