import { MASK, maskTraces } from '../../common/secrets/mask';
import type { ReviewStep } from '../../protocol/teaching';
import type { Entry } from '../../protocol/wire';
import type { Step } from './drafts';

// Describes a demonstration's steps for the review page.

const MAX_NAME_WORDS = 4;
/** Fields with equal values share a name from this length on; less may be chance. */
const MIN_SHARED_LENGTH = 4;

export function reviewStepsOf(steps: readonly Step[]): ReviewStep[] {
  const values = steps.flatMap(({ entry }) => enteredBy(entry) ?? []);
  const named: { name: string; value: string }[] = [];
  const nameFor = (entry: Entry, value: string) => {
    const shared = named.find((each) => each.value === value && value.length >= MIN_SHARED_LENGTH)?.name;
    const stem = entry.gesture === 'upload' ? 'file' : stemOf(maskTraces(labelOf(entry), values));
    let name = shared ?? stem;
    for (let n = 2; !shared && named.some((each) => each.name === name); n++) name = `${stem}_${n}`;
    named.push({ name, value });
    return name;
  };
  return steps.map(({ entry, elsewhere }, index) => {
    const value = enteredBy(entry);
    const canBeKept = entry.type === 'fill' && !entry.value.includes(MASK);
    return {
      text: elsewhere ? `Work on ${elsewhere}` : wordsOf(entry),
      leftOutBecause: elsewhere && 'A recipe works on one site, so this is left out.',
      isStart: index === 0,
      isForPerson: !elsewhere && (entry.type === 'handoff' || (entry.type === 'other' && !entry.gesture)),
      changesSite: entry.mutated && entry.type !== 'handoff' && entry.type !== 'fill',
      entered: value === undefined ? undefined : { value, name: nameFor(entry, value), canBeKept },
      pickedBy: pickedBy(entry),
    };
  });
}

/** The text, choice or file name that the person entered. Ticking and clearing enter none. */
export function enteredBy(entry: Entry): string | undefined {
  const entersValue = entry.gesture === 'upload' || (entry.type === 'fill' && !isToggle(entry));
  return entersValue && entry.value.trim() !== '' ? entry.value : undefined;
}

/** The element's own text if it is content, and the texts of its row. */
function pickedBy(entry: Entry): string[] {
  const { control, type, gesture } = entry;
  if (!control || !(type === 'click' || gesture?.endsWith('click') || isToggle(entry))) return [];
  const isContent = !control.furniture || control.traits.role === 'radio' || control.traits.role === 'option';
  const { name } = control.traits;
  const texts = [isContent ? name : '', ...(control.item?.texts ?? []).filter((text) => text !== name)];
  return [...new Set(texts)].filter((text) => text !== '' && !text.includes(MASK));
}

function wordsOf(entry: Entry): string {
  const element = labelOf(entry) ? `“${labelOf(entry)}”` : `an unnamed ${entry.type === 'fill' ? 'field' : 'element'}`;
  switch (entry.gesture ?? entry.type) {
    case 'navigate':
      return `Open ${entry.url}`;
    case 'return':
      return `Go back or forward to ${entry.landing.title || entry.landing.url}`;
    case 'handoff':
      return entry.value;
    case 'click':
      return `Click ${element}`;
    case 'double_click':
      return `Double-click ${element}`;
    case 'right_click':
      return `Right-click ${element}`;
    case 'upload':
      return `Set the file of ${element}`;
    case 'press_key':
      return `Press ${entry.value}${labelOf(entry) && ` in ${element}`}`;
    case 'fill':
      if (isToggle(entry)) return `${entry.value === 'true' ? 'Tick' : 'Untick'} ${element}`;
      return `${enteredBy(entry) === undefined ? 'Clear' : 'Set'} ${element}`;
    default:
      return `Use ${element} in a way that a recipe cannot repeat`;
  }
}

function isToggle({ type, control }: Entry): boolean {
  return type === 'fill' && /checkbox|radio|switch/.test(control?.traits.role ?? '');
}

function labelOf({ control }: Entry): string {
  return control?.traits.name || control?.traits.field || '';
}

/** "First name" gives `first_name`. */
function stemOf(label: string): string {
  const words = label.toLowerCase().match(/\p{L}[\p{L}\p{M}\p{N}]{0,13}/gu) ?? ['value'];
  return words.slice(0, MAX_NAME_WORDS).join('_');
}
