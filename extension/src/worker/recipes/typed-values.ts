// Keeps typed values out of recipes. The relay knows only the values that the agent typed on the page at hand.

import { MIN_ECHO_LENGTH, tracesIn } from '../../common/secrets/echoes';
import { decodePercents } from '../../common/secrets/escapes';
import { maskTraces, maskTracesInUrl } from '../../common/secrets/mask';
import type { Control, Entry, Journal, LearningInput, PageInfo } from '../../protocol/wire';
import { knownSecrets, ordinaryValues } from '../state/vault';
import { allEntries } from './journal';

/** An agent's value that is shorter is in every text by chance. */
const SHORTEST = 4;
/** These user names identify nobody, and are in a site's own addresses: `/wp-admin/`, `/user/settings`. */
const DEFAULT_ACCOUNT = /^(admin|administrator|root|user|guest)$/i;

/** Masks what the person entered, of any class and in any letter case. The relay stores no text with a mask in it. */
class Cleaner {
  /** Two letters can be a surname in a title. In a locator or an address they are a tag or a language. */
  private readonly longer: string[];

  private constructor(
    private readonly values: string[],
    private readonly typedByAgents: string[],
  ) {
    this.longer = values.filter((value) => value.length >= MIN_ECHO_LENGTH);
  }

  /** @param parameters values that the relay replaces by parameters itself, which it cannot once they are masked */
  static async of(parameters: string[] = []): Promise<Cleaner> {
    const [secrets, ordinary, entries] = await Promise.all([knownSecrets(), personalValues(), allEntries()]);
    const left = ordinary.filter((value) => !parameters.some((parameter) => isSame(parameter, value)));
    const values = [...secrets, ...left].filter((value) => value.length >= MIN_ECHO_LENGTH || /^\p{L}+$/u.test(value));
    const typed = entries.filter(({ type, value }) => type === 'fill' && value.length >= SHORTEST);
    return new Cleaner(
      values,
      typed.map(({ value }) => value.toLowerCase()),
    );
  }

  readonly text = (text: string) => maskTraces(text, this.longer);
  readonly url = (url: string) => maskTracesInUrl(url, this.longer);
  readonly prose = (text: string) => maskTraces(text, this.values);

  readonly entry = (entry: Entry): Entry => ({
    ...entry,
    asked: this.text(entry.asked),
    control: entry.control && this.control(entry.control),
    // A fill's value becomes a parameter, and a key's name is nobody's value.
    value: /^(fill|press_key)$/.test(entry.type) ? entry.value : this.text(entry.value),
    url: this.url(entry.url),
    from: this.url(entry.from),
    landing: this.landing(entry.landing),
  });

  landing(landing: PageInfo): PageInfo {
    return { ...landing, url: this.url(landing.url), title: this.prose(landing.title) };
  }

  control({ traits, item, ...control }: Control): Control {
    // What was typed for one task shows up beside the elements of the next: a list has the entry that was just made.
    const neighbours = traits.neighbours.filter(
      (text) => !this.typedByAgents.some((value) => text.toLowerCase().includes(value)),
    );
    return {
      ...control,
      locators: control.locators.filter((locator) => tracesIn(locator, this.longer).length === 0),
      traits: {
        ...traits,
        name: this.prose(traits.name),
        text: this.prose(traits.text),
        id: this.text(traits.id),
        field: this.text(traits.field),
        href: this.url(traits.href),
        neighbours: neighbours.map(this.prose),
      },
      item: item && { rows: this.text(item.rows), inner: this.text(item.inner), texts: item.texts.map(this.prose) },
    };
  }
}

export async function cleanControl(control: Control): Promise<Control> {
  return (await Cleaner.of()).control(control);
}

/** Whether a text is free of what the person entered. */
export async function cleanTest(): Promise<(text: string) => boolean> {
  const cleaner = await Cleaner.of();
  return (text) => cleaner.text(text) === text;
}

export async function cleanJournal(journal: Journal): Promise<Journal> {
  return { ...journal, entries: journal.entries.map((await Cleaner.of(filledIn(journal.entries))).entry) };
}

/**
 * Work often begins at an address with the person's user name in its path. Such a value is handed over as one that
 * was typed earlier, so that it becomes a parameter: with a mask in its place the work could not be saved.
 */
export async function cleanLesson(lesson: LearningInput): Promise<LearningInput> {
  const { journal, task } = lesson;
  const [first] = journal.entries;
  const start = URL.parse((first?.type === 'navigate' ? first.url : first?.from) ?? '');
  const ordinary = await personalValues();
  const inPath = (start?.pathname.split('/') ?? [])
    .map(decodePercents)
    .filter((segment) => ordinary.some((value) => isSame(segment, value)));
  const cleaner = await Cleaner.of([...filledIn(journal.entries), ...inPath]);
  const asFills = first ? inPath.map((value): Entry => ({ ...first, type: 'fill', control: undefined, value })) : [];
  return {
    ...lesson,
    task: cleaner.text(task),
    journal: { ...journal, entries: journal.entries.map(cleaner.entry) },
    typedBefore: [...lesson.typedBefore, ...asFills].map(cleaner.entry),
  };
}

async function personalValues(): Promise<string[]> {
  return (await ordinaryValues()).filter((value) => !DEFAULT_ACCOUNT.test(value));
}

function filledIn(entries: Entry[]): string[] {
  return entries.filter(({ type }) => type === 'fill').map(({ value }) => value);
}

function isSame(one: string, other: string): boolean {
  return one.trim().toLowerCase() === other.toLowerCase();
}
