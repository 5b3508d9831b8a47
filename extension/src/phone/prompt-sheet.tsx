import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Prompt } from '../protocol/device-messages';
import type { Connection } from './connection';
import { takeFiles, VERBATIM } from './fields';
import { Origin } from './origin-bar';

const HEADINGS: Record<Prompt['kind'], string> = {
  alert: 'says',
  confirm: 'asks',
  prompt: 'asks',
  leave: 'may lose what you entered. Leave it?',
  login: 'asks you to sign in',
  files: 'asks for a file',
};
const ACCEPT_LABELS: Partial<Record<Prompt['kind'], string>> = { leave: 'Leave', login: 'Sign in' };

/**
 * A page's dialog, login prompt or file chooser, with this device's own controls.
 * It covers only the page, so that one that keeps opening dialogs cannot take I can't away.
 */
export function PromptSheet({ prompt, connection }: { prompt: Prompt; connection: Connection }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.show(), []);

  const answer = (accept: boolean, event: Event) => {
    event.preventDefault();
    const values = [...(dialog.current?.querySelectorAll('input') ?? [])].map(({ value }) => value);
    connection.send({ type: 'answer_prompt', promptId: prompt.id, accept, values: accept ? values : [] });
  };
  return (
    <dialog ref={dialog} class="sheet" aria-labelledby="sheet-heading">
      <form onSubmit={(event) => answer(true, event)}>
        <h2 id="sheet-heading">
          <Origin origin={prompt.origin} /> {HEADINGS[prompt.kind]}
        </h2>
        <Body prompt={prompt} connection={connection} />
        <div class="choices">
          {prompt.kind !== 'alert' && (
            <button type="button" class="secondary" onClick={(event) => answer(false, event)}>
              Cancel
            </button>
          )}
          {prompt.kind !== 'files' && <button type="submit">{ACCEPT_LABELS[prompt.kind] ?? 'OK'}</button>}
        </div>
      </form>
    </dialog>
  );
}

function Body({ prompt, connection }: { prompt: Prompt; connection: Connection }) {
  switch (prompt.kind) {
    case 'leave':
      return null;
    case 'login':
      return (
        <>
          <label>
            Username
            <input type="text" autocomplete="username" {...VERBATIM} />
          </label>
          <label>
            Password
            <input type="password" autocomplete="current-password" />
          </label>
        </>
      );
    case 'files':
      return (
        <input
          type="file"
          aria-label="Choose a file"
          accept={prompt.accept}
          capture={prompt.capture as 'user' | undefined}
          multiple={prompt.multiple}
          onChange={(event) => connection.page.upload(undefined, takeFiles(event.currentTarget))}
        />
      );
    default:
      return (
        <>
          <p id="sheet-message" class="message" dir="auto">
            {prompt.message}
          </p>
          {prompt.kind === 'prompt' && (
            <input
              type="text"
              aria-labelledby={prompt.message ? 'sheet-message' : 'sheet-heading'}
              defaultValue={prompt.defaultText}
            />
          )}
        </>
      );
  }
}
