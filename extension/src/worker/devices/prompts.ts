import type { Prompt } from '../../protocol/device-messages';
import type { OpenDialog } from '../driver/dialogs';
import { type FileChooser, onFileChooser } from '../driver/file-choosers';
import { LoginPrompts } from '../driver/login-prompts';
import type { Tab } from '../driver/tab';
import { addToVault } from '../state/vault';
import { callDocuments } from './scripts';

const MAX_MESSAGE_LENGTH = 2000;

/** The dialogs, login prompts and file choosers of a tab, which a device shows with controls of its own. */
export class Prompts {
  readonly #logins: LoginPrompts;
  readonly #dialogIds = new WeakMap<OpenDialog, string>();
  #chooser?: { documentId: string; commits: number; prompt: Prompt };

  constructor(
    private readonly tab: Tab,
    private readonly onChange: () => void,
  ) {
    this.#logins = new LoginPrompts(tab);
    onFileChooser(tab, tab.ended, (chooser) => void this.#describeChooser(chooser).catch(() => {}));
  }

  get current(): Prompt | undefined {
    const login = this.#logins.first;
    if (this.tab.dialog) return this.#promptOf(this.tab.dialog);
    if (login) return { kind: 'login', id: login.id, origin: login.origin };
    return this.#chooser?.commits === this.tab.loads.commits ? this.#chooser.prompt : undefined;
  }

  /** An answer names its prompt, so it never counts for a later one that the person has not seen. */
  async answer(promptId: string, accept: boolean, [first = '', second = '']: string[]): Promise<void> {
    const prompt = this.current;
    if (prompt?.id !== promptId) return;
    if (prompt.kind === 'files') {
      this.#chooser = undefined;
    } else if (prompt.kind === 'login') {
      // No watcher sees this password, and the site may repeat it.
      if (accept) void addToVault([second]);
      this.#logins.answer(accept ? { username: first, password: second } : undefined);
    } else {
      this.tab.answerDialog(accept, first).catch(() => {}); // It has closed meanwhile.
    }
    this.onChange();
  }

  /** Closes the file chooser, and returns the document that has its input. */
  takeChooser(): string | undefined {
    const documentId = this.#chooser?.documentId;
    this.#chooser = undefined;
    this.onChange();
    return documentId;
  }

  #promptOf(dialog: OpenDialog): Prompt {
    const id = this.#dialogIds.get(dialog) ?? crypto.randomUUID();
    this.#dialogIds.set(dialog, id);
    const kind = (['alert', 'confirm', 'prompt'] as const).find((type) => type === dialog.type) ?? 'leave';
    const message = dialog.message.slice(0, MAX_MESSAGE_LENGTH);
    return { id, kind, origin: URL.parse(dialog.url)?.origin ?? '', message, defaultText: dialog.defaultPrompt ?? '' };
  }

  async #describeChooser({ sendInputToEngine }: FileChooser): Promise<void> {
    const id = crypto.randomUUID();
    const { commits } = this.tab.loads;
    await callDocuments(this.tab, 'expectChooser', id);
    await sendInputToEngine?.(id);
    const [found] = await callDocuments(this.tab, 'describeChooser');
    this.#chooser = found && { documentId: found.documentId, commits, prompt: { id, kind: 'files', ...found.value } };
    this.onChange();
  }
}
