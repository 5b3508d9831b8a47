import { useRef } from 'preact/hooks';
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
  const note = useRef<HTMLInputElement>(null);
  return (
    <div class="stack">
      <div class="actions">
        <Button kind="primary" onClick={onDone}>
          Done
        </Button>
        <Button onClick={() => onDecline(note.current?.value ?? '')}>{takenOver ? 'Keep this tab' : "I can't"}</Button>
      </div>
      {!takenOver && (
        <input
          ref={note}
          type="text"
          class="note"
          aria-label="Note"
          placeholder="If you cannot, tell the agent why (optional)"
          maxLength={MAX_REASON_LENGTH}
          autocomplete="off"
        />
      )}
    </div>
  );
}
