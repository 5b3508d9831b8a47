import { sleep } from '../../common/timeout';
import type { Field } from '../../protocol/device-messages';
import { placeFields } from './place-fields';
import { callDocuments } from './scripts';
import type { ShownTab } from './shown-tab';

/** The pause before each survey. A survey runs in the page, and would hold up the picture that answers an input. */
const SURVEY_DELAY_MS = 60;
/** The further pause after one survey before the next. */
const SURVEY_INTERVAL_MS = 60;

interface Source {
  shown(): ShownTab | undefined;
  /** The number of the last input that has been applied. */
  applied(): number;
  send(fields: Field[], applied: number): void;
}

/** Tells a device of the visible fields. A field that appears or moves changes the picture, so nothing polls. */
export class FieldReports {
  #isRunning = false;
  #isWanted = false;
  #sent = '';

  constructor(private readonly source: Source) {}

  async refresh(): Promise<void> {
    this.#isWanted = true;
    if (this.#isRunning) return;
    this.#isRunning = true;
    while (this.#isWanted) {
      await sleep(SURVEY_DELAY_MS);
      this.#isWanted = false;
      await this.#report();
      await sleep(SURVEY_INTERVAL_MS);
    }
    this.#isRunning = false;
  }

  async #report(): Promise<void> {
    const [shown, applied] = [this.source.shown(), this.source.applied()];
    const fields = shown?.isVisible ? await this.#survey(shown) : [];
    const report = JSON.stringify([fields, applied, shown?.target.origin]);
    const isOutdated = shown !== this.source.shown() || (!shown?.isVisible && fields?.length !== 0);
    if (!fields || isOutdated || report === this.#sent) return;
    this.#sent = report;
    this.source.send(fields, applied);
  }

  /** Undefined if the page cannot say at this moment. The device then keeps its inputs, and so its keyboard. */
  async #survey(shown: ShownTab): Promise<Field[] | undefined> {
    const { tab } = shown.target;
    if (tab.loads.failure) return [];
    const documents = shown.isLaidOut && !tab.dialog ? await callDocuments(tab, 'survey') : [];
    return shown.isLaidOut && documents.length > 0 ? placeFields(documents) : undefined;
  }
}
