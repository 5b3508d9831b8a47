import { clip } from '../../common/outline-line';
import { fillText, fillUrl } from '../../common/recipes/template';
import type { Input, RunStep } from '../../protocol/wire';

const MAX_VALUE_LENGTH = 200;

/** What the person is asked to do or to allow, in the extension's own words. */
export function instructionFor(step: RunStep, shown: Input[], subject = 'the page', second = 'another place'): string {
  const quoted = (template: string) => `“${clip(fillText(template, shown), MAX_VALUE_LENGTH).replaceAll('\n', '⏎')}”`;
  const { value, details = {} } = step;
  const allow = 'Press Done to let the agent';
  switch (step.gesture ?? step.action) {
    case 'fill':
      return `Set ${subject} to ${quoted(value)}`;
    case 'press_key':
      return `Press ${value} in ${subject}`;
    case 'navigate':
      return `Open ${fillUrl(step.url, shown)}`;
    case 'double_click':
      return `Double-click ${subject}`;
    case 'right_click':
      return `Right-click ${subject}`;
    case 'upload':
      return `${allow} give the file ${details.fileOf ? 'that this run made' : quoted(value)} to ${subject}`;
    case 'type':
      return `${allow} type ${quoted(value)}${details.replace ? ` over ${quoted(details.replace)}` : ''} in ${subject}`;
    case 'repeat_key':
      return `${allow} press ${value} ${details.count} times in ${subject}`;
    case 'drag':
      return `${allow} drag ${subject} to ${second}`;
    case 'extract':
      return `${allow} press ${second} for each page of rows`;
    default:
      return `Press ${subject}`;
  }
}
