import { Button } from '../components';
import type { SectionProps } from './requests';

/** The popup's section that starts and finishes the recording of a task. */
export function Teaching({ view: { teaching }, ask }: SectionProps) {
  if (!teaching) {
    return (
      <section class="row">
        <p class="muted">Do a task once in this tab, and agents can repeat it.</p>
        <Button onClick={() => ask({ type: 'teach' })}>Teach a task</Button>
      </section>
    );
  }
  const { site, isFinished } = teaching;
  return (
    <section>
      <div class="request stack">
        <p>
          <strong>{isFinished ? 'Your recorded task is not saved yet' : 'Recording a task'}</strong>
          <br />
          <span class="muted">On {site}. Nothing leaves this browser until you save.</span>
        </p>
        <div class="actions">
          <Button kind="primary" onClick={() => ask({ type: isFinished ? 'review_teaching' : 'finish_teaching' })}>
            {isFinished ? 'Review' : 'Finish'}
          </Button>
          <Button onClick={() => ask({ type: 'discard_teaching' })}>Discard</Button>
        </div>
      </div>
    </section>
  );
}
