import type { HandoffView, PopupView } from '../../protocol/screens';
import { Button, Reason } from '../components';
import { ContinueOnComputer, HandoffAnswer, LostPage } from '../handoff-answer';
import type { Ask } from '../use-screen';

const STATE_PHRASES: Record<HandoffView['displayState'], string> = {
  prepared: 'is preparing a page on',
  waiting: 'needs you on',
  queued: 'needs you on',
  opened: 'needs you on',
  taken_over: 'waits while you use',
};

export interface SectionProps {
  view: PopupView;
  ask: Ask<'popup'>;
}

/** The popup's list of handoffs and consent requests that wait for the person. */
export function Requests({ view: { handoffs, consents }, ask }: SectionProps) {
  if (handoffs.length + consents.length === 0) return null;
  return (
    <section class="stack">
      <h2>For you</h2>
      {handoffs.map((handoff) => (
        <Handoff key={handoff.handoffId} handoff={handoff} ask={ask} />
      ))}
      {consents.map(({ id, agent, site }) => (
        <div key={id} class="request row">
          <p>
            <bdi>{agent}</bdi> asks to use <strong>{site}</strong>
          </p>
          <Button kind="primary" onClick={() => ask({ type: 'show_consent', id })}>
            Review
          </Button>
        </div>
      ))}
    </section>
  );
}

function Handoff({ handoff, ask }: { handoff: HandoffView; ask: Ask<'popup'> }) {
  const { agent, site, reason, displayState, handoffId, deviceName } = handoff;
  return (
    <div class="request stack">
      <div class="row">
        <p>
          <bdi>{agent}</bdi> {STATE_PHRASES[displayState]} <strong>{site}</strong>
        </p>
        {displayState !== 'queued' && !deviceName && (
          <Button
            kind={displayState === 'waiting' && !handoff.canFinish ? 'primary' : undefined}
            onClick={() => ask({ type: 'bring_up', handoffId })}
          >
            Open
          </Button>
        )}
      </div>
      <Reason text={reason} />
      <LostPage handoff={handoff} />
      {displayState === 'queued' && <p class="muted">This waits until you finish the other page of this site.</p>}
      {deviceName && <ContinueOnComputer handoff={handoff} ask={ask} />}
      {displayState !== 'prepared' && !deviceName && <HandoffAnswer handoff={handoff} ask={ask} />}
    </div>
  );
}
