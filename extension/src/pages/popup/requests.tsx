import type { PopupView } from '../../screens/contract';
import { Button, Reason } from '../parts';
import type { Ask } from '../use-screen';
import { Verdict } from '../verdict';

export interface SectionProps {
  view: PopupView;
  ask: Ask<'popup'>;
}

/** Everything that waits for the person. */
export function Requests({ view: { errands, consents }, ask }: SectionProps) {
  if (errands.length + consents.length === 0) return null;
  return (
    <section class="stack">
      <h2>For you</h2>
      {errands.map((errand) => (
        <Errand key={errand.handoffId ?? errand.pageId} errand={errand} ask={ask} />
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

function Errand({ errand, ask }: { errand: PopupView['errands'][number]; ask: Ask<'popup'> }) {
  const { agent, site, reason, state, handoffId, pageId } = errand;
  const doing = state === 'prepared' ? 'is preparing a page on' : handoffId ? 'needs you on' : 'waits while you use';
  return (
    <div class="request stack">
      <div class="row">
        <p>
          <bdi>{agent}</bdi> {doing} <strong>{site}</strong>
        </p>
        {handoffId && (
          <Button
            kind={state === 'waiting' ? 'primary' : undefined}
            onClick={() => ask({ type: 'bring_up', handoffId })}
          >
            Open
          </Button>
        )}
      </div>
      <Reason text={reason} />
      {state === 'opened' && pageId && (
        <Verdict
          takenOver={!handoffId}
          onDone={() => ask({ type: 'done', pageId })}
          onDecline={(note) => ask({ type: 'decline', pageId, note })}
        />
      )}
    </div>
  );
}
