import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_REASON_LENGTH } from '../protocol/wire';
import { Button } from './parts';

interface Props {
  /** The person took the page over unasked, so there is no request to decline. */
  takenOver: boolean;
  onDone(): unknown;
  onDecline(note: string): unknown;
}

/** The person's two ways to end a hold, the same in the banner and in the popup. */
export function Verdict({ takenOver, onDone, onDecline }: Props) {
  const [declining, setDeclining] = useState(false);
  if (declining) return <NoteForm onSend={onDecline} onBack={() => setDeclining(false)} />;
  return (
    <div class="actions">
      <Button kind="primary" onClick={onDone}>
        Done
      </Button>
      {takenOver ? (
        <Button onClick={() => onDecline('')}>Keep this tab</Button>
      ) : (
        <Button onClick={() => setDeclining(true)}>I can't</Button>
      )}
    </div>
  );
}

function NoteForm({ onSend, onBack }: { onSend(note: string): unknown; onBack(): void }) {
  const note = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => note.current?.focus(), []);
  const send = (event: Event) => {
    event.preventDefault();
    onSend(note.current?.value ?? '');
  };
  return (
    <form class="stack" onSubmit={send}>
      <input
        ref={note}
        type="text"
        aria-label="Note"
        placeholder="A note for the agent (optional)"
        maxLength={MAX_REASON_LENGTH}
        autocomplete="off"
      />
      <div class="actions">
        <button type="submit" class="primary">
          Send
        </button>
        <Button onClick={onBack}>Back</Button>
      </div>
    </form>
  );
}
