// Keeps typed values out of recipes. The relay knows only the values that the agent typed on the current page.

import { MIN_ECHO_LENGTH, tracesIn } from '../../common/secrets/echoes';
import { decodePercents } from '../../common/secrets/escapes';
import { maskTraces, maskTracesInUrl } from '../../common/secrets/mask';
import type { Control, Entry, Journal, LearningInput, PageInfo } from '../../protocol/wire';
import { knownSecrets, ordinaryValues } from '../state/vault';
import { entersText } from './field-actions';
import { allEntries } from './journal';

/** A shorter value that an agent typed would match any text by chance. */
const MIN_TYPED_LENGTH = 4;
/** These user names identify nobody, and are in a site's own addresses: `/wp-admin/`, `/user/settings`. */
const DEFAULT_ACCOUNT = /^(admin|administrator|root|user|guest)$/i;

/** Masks what the person entered, of any class and in any letter case. The relay stores no text with a mask in it. */
class Cleaner {
  /** Two letters can be a surname in a title. In a locator or an address they are a tag or a language. */
  private readonly longValues: string[];

  private constructor(
    private readonly values: string[],
    private readonly typedByAgents: string[],
  ) {
    this.longValues = values.filter((value) => value.length >= MIN_ECHO_LENGTH);
  }

  /** @param parameters values that the relay replaces by parameters itself, which it cannot once they are masked */
  static async of(parameters: string[] = []): Promise<Cleaner> {
    const [secrets, ordinary, entries] = await Promise.all([knownSecrets(), personalValues(), allEntries()]);
    const nonParameters = ordinary.filter((value) => !parameters.some((parameter) => isSame(parameter, value)));
    const values = [...secrets, ...nonParameters].filter(
      (value) => value.length >= MIN_ECHO_LENGTH || /^\p{L}+$/u.test(value),
    );
    const typed = filledIn(entries).filter((value) => value.length >= MIN_TYPED_LENGTH);
    return new Cleaner(
      values,
      typed.map((value) => value.trim().toLowerCase()),
    );
  }

  readonly text = (text: string) => maskTraces(text, this.longValues);
  readonly url = (url: string) => maskTracesInUrl(url, this.longValues);
  readonly prose = (text: string) => maskTraces(text, this.values);

  readonly entry = (entry: Entry): Entry => ({
    ...entry,
    asked: this.text(entry.asked),
    control: entry.control && this.control(entry.control),
    second: entry.second && this.control(entry.second),
    // A fill's value becomes a parameter, and a key's name is not personal.
    value: entersText(entry) || entry.type === 'press_key' ? entry.value : this.text(entry.value),
    url: this.url(entry.url),
    from: this.url(entry.from),
    landing: this.landing(entry.landing),
    effects: entry.effects && {
      ...entry.effects,
      messages: entry.effects.messages.map((message) => ({ ...message, text: this.prose(message.text) })),
    },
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
      locators: control.locators.filter((locator) => tracesIn(locator, this.longValues).length === 0),
      traits: {
        ...traits,
        name: this.prose(traits.name),
        text: this.prose(traits.text),
        id: this.text(traits.id),
        field: this.text(traits.field),
        href: this.url(traits.href),
        neighbours: neighbours.map(this.prose),
      },
      options: control.options?.filter((label) => this.prose(label) === label),
      item: item && {
        rows: this.text(item.rows),
        inner: this.text(item.inner),
        texts: item.texts.map(this.prose),
        positions: item.positions?.map(this.text),
      },
    };
  }
}

export async function cleanControl(control: Control): Promise<Control> {
  return (await Cleaner.of()).control(control);
}

/** Returns a predicate for whether a text is free of what the person entered. */
export async function loadIsClean(): Promise<(text: string) => boolean> {
  const cleaner = await Cleaner.of();
  return (text) => cleaner.text(text) === text;
}

export async function cleanJournal(journal: Journal): Promise<Journal> {
  return { ...journal, entries: journal.entries.map((await Cleaner.of(filledIn(journal.entries))).entry) };
}

/**
 * A task often starts at a URL with the person's user name in its path. Such a value is passed in `typedBefore`, so
 * that it becomes a parameter: a recipe with a mask in its URL could not be saved.
 */
export async function cleanLearningInput(input: LearningInput): Promise<LearningInput> {
  const { journal, task } = input;
  const [first] = journal.entries;
  const start = URL.parse((first?.type === 'navigate' ? first.url : first?.from) ?? '');
  const ordinary = await personalValues();
  const inPath = (start?.pathname.split('/') ?? [])
    .map(decodePercents)
    .filter((segment) => ordinary.some((value) => isSame(segment, value)));
  const cleaner = await Cleaner.of([...filledIn(journal.entries), ...inPath]);
  const asFills = first ? inPath.map((value): Entry => ({ ...first, type: 'fill', control: undefined, value })) : [];
  return {
    ...input,
    task: cleaner.text(task),
    wordings: input.wordings?.map(cleaner.text),
    journal: { ...journal, entries: journal.entries.map(cleaner.entry) },
    typedBefore: [...input.typedBefore, ...asFills].map(cleaner.entry),
  };
}

async function personalValues(): Promise<string[]> {
  return (await ordinaryValues()).filter((value) => !DEFAULT_ACCOUNT.test(value));
}

function filledIn(entries: Entry[]): string[] {
  return entries
    .filter(entersText)
    .flatMap(({ value, details }) => (details?.replace ? [value, details.replace] : [value]));
}

function isSame(one: string, other: string): boolean {
  return one.trim().toLowerCase() === other.toLowerCase();
}
