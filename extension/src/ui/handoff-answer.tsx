import { useRef, useState } from 'preact/hooks';
import type { HandoffRequest, HandoffView } from '../protocol/screens';
import { MAX_REASON_LENGTH } from '../protocol/wire';
import { Button } from './components';

interface Props {
  handoff: HandoffView;
  ask(request: HandoffRequest): unknown;
}

/** The buttons that finish or decline a handoff, and the person's note. The banner and the popup both use this. */
export function HandoffAnswer({ handoff: { handoffId, displayState, canFinish, note }, ask }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [pressedEnter, setPressedEnter] = useState(false);
  const send = (type: 'note' | 'done' | 'decline') => ask({ type, handoffId, note: field.current?.value ?? '' });
  return (
    <div class="stack">
      <div class="actions">
        {canFinish && (
          <Button kind="primary" onClick={() => send('done')}>
            Done
          </Button>
        )}
        <Button onClick={() => send('decline')}>{displayState === 'taken_over' ? 'Keep this tab' : "I can't"}</Button>
      </div>
      <input
        ref={field}
        type="text"
        class="note"
        aria-label="Note"
        placeholder="A note for the agent (optional)"
        maxLength={MAX_REASON_LENGTH}
        autocomplete="off"
        defaultValue={note}
        onInput={() => send('note')}
        onKeyDown={({ key }) => key === 'Enter' && setPressedEnter(true)}
      />
      {pressedEnter && (
        <p class="muted" role="status">
          Your note is sent when you press {canFinish ? 'one of these buttons' : 'the button'}.
        </p>
      )}
    </div>
  );
}

export function ContinueOnComputer({ handoff: { handoffId, deviceName }, ask }: Props) {
  return (
    <>
      <p class="muted">
        It is being finished on <bdi>{deviceName}</bdi>.
      </p>
      <Button onClick={() => ask({ type: 'continue_on_computer', handoffId })}>Continue on this computer</Button>
    </>
  );
}

export function LostPage({ handoff }: Pick<Props, 'handoff'>) {
  if (!handoff.pageLost) return null;
  return (
    <p class="notice">
      The page that <bdi>{handoff.agent}</bdi> handed over was closed, so anything that it had filled in is gone.
    </p>
  );
}
