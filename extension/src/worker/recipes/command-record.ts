// Collects what the journal needs to know of one running command, besides the command itself.

import type { ElementUse } from '../../protocol/page-calls/recipes';
import type { ActionDetails, PageCommand, Point } from '../../protocol/wire';
import type { Target } from '../documents';
import type { PageAccess } from '../documents/page-access';
import { inCssPixels, spotAt } from './drag-spots';
import { DRAG_END, type RecordedAction } from './field-actions';
import { originOf, watchTransfers } from './file-origins';

export class CommandRecord {
  /** The digest of the file that the command transferred. */
  readonly fileDigest: () => Promise<string | undefined>;
  readonly #spots: Pick<ActionDetails, 'start' | 'end'> = {};

  constructor(
    private readonly access: PageAccess,
    private readonly command: PageCommand,
  ) {
    const transfers = /^(upload|download|save|extract)$/.test(command.type);
    this.fileDigest = transfers ? watchTransfers(access) : async () => undefined;
  }

  /** How to describe an element. A drag holds the very element, where a click means the button around it. */
  useOf(asked: string, reported: ElementUse): ElementUse {
    const { command } = this;
    if (command.type === 'type_text') return reported === 'fill' ? 'fill' : 'type';
    if (command.type !== 'drag' && command.type !== 'drag_pointer') return reported;
    return asked === (command.to ?? DRAG_END) ? 'drop' : 'drag';
  }

  /** Measures where in its element an end of a drag by pixels is. */
  measure(asked: string, target: Target): void {
    const { command } = this;
    if (command.type !== 'drag_pointer') return;
    const [name, pixel]: ['start' | 'end', Point | undefined] =
      asked === DRAG_END ? ['end', command.toPoint] : ['start', asked === '' ? command.point : undefined];
    if (!pixel) return;
    spotAt(this.access, target, pixel).then(
      (spot) => Object.assign(this.#spots, { [name]: spot }),
      () => {},
    );
  }

  async complete(recorded: RecordedAction): Promise<RecordedAction> {
    const { command } = this;
    if (command.type === 'upload') return { ...recorded, details: { fileOf: originOf(await this.fileDigest()) } };
    if (command.type !== 'drag_pointer') return recorded;
    const { start, end } = this.#spots;
    const isUnmeasured = (command.ref === undefined && !start) || (command.to === undefined && !command.by && !end);
    const by = command.by && inCssPixels(command.pageId, command.by);
    return isUnmeasured ? { ...recorded, gesture: undefined } : { ...recorded, details: { start, end, by } };
  }
}
