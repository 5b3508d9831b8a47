import { tracesIn } from '../../common/secrets/echoes';
import { maskText, maskTraces, maskTracesInUrl, maskUrl } from '../../common/secrets/mask';
import { valuesIn } from '../../common/teaching/digests';
import type { Digest, RecordedEvent } from '../../protocol/teaching';
import type { Control, Entry } from '../../protocol/wire';

// Removes values from a recording. The relay stores no text with a mask in it.

/** Masks the tokens in the event's URLs, the values that have one of the digests, and the `secrets`. */
export function maskEvent(event: RecordedEvent, digests: readonly Digest[], secrets: string[] = []): RecordedEvent {
  const values = [...secrets, ...textsIn(event).flatMap((text) => valuesIn(text, digests))];
  const url = (text: string) => maskTracesInUrl(maskUrl(text, []), values);
  switch (event.kind) {
    case 'action':
      return {
        ...event,
        control: event.control && maskControl(event.control, values),
        value: event.type === 'press_key' ? event.value : maskTraces(event.value, values),
      };
    case 'state':
      return {
        ...event,
        page: event.page && {
          ...event.page,
          url: url(event.page.url),
          title: maskTraces(maskText(event.page.title, []), values),
        },
        messages: event.messages.map((message) => ({ ...message, text: maskTraces(message.text, values) })),
      };
    default:
      return 'url' in event ? { ...event, url: url(event.url) } : event;
  }
}

/** Masks the values wherever the site repeats them. What the entry itself enters stays. */
export function maskEchoesIn(entry: Entry, values: string[]): Entry {
  const { control, landing, effects } = entry;
  const url = (text: string) => maskTracesInUrl(text, values);
  return {
    ...entry,
    control: control && maskControl(control, values),
    url: url(entry.url),
    from: url(entry.from),
    landing: { ...landing, url: url(landing.url), title: maskTraces(landing.title, values) },
    effects: effects && {
      ...effects,
      messages: effects.messages.map(({ tone, text }) => ({ tone, text: maskTraces(text, values) })),
    },
  };
}

function maskControl({ traits, item, ...control }: Control, values: string[]): Control {
  const text = (each: string) => maskTraces(each, values);
  const isClean = (each: string) => tracesIn(each, values).length === 0;
  return {
    ...control,
    locators: control.locators.filter(isClean),
    options: control.options?.every(isClean) ? control.options : undefined,
    traits: {
      ...traits,
      name: text(traits.name),
      text: text(traits.text),
      id: text(traits.id),
      field: text(traits.field),
      href: maskTracesInUrl(traits.href, values),
      neighbours: traits.neighbours.filter(isClean),
    },
    item: item && {
      rows: text(item.rows),
      inner: text(item.inner),
      texts: item.texts.filter(isClean),
      positions: item.positions?.filter(isClean),
    },
  };
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
