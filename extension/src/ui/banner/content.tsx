import type { AgentActivity, BannerContent, Interruption, StepView } from '../../protocol/screens';
import { Button, ErrorMessage, Reason } from '../components';
import { ContinueOnComputer, HandoffAnswer, LostPage } from '../handoff-answer';
import type { Ask } from '../use-screen';

// The banner's headline and body in each of its modes.

interface Props<Mode> {
  view: Extract<BannerContent, { mode: Mode }>;
  ask: Ask<'banner'>;
}

const ACTIVITIES: Record<AgentActivity, (agent: string) => string> = {
  working: (agent) => `${agent} is at work`,
  needs_person: (agent) => `${agent} needs you here`,
  locked_out: (agent) => `${agent} waits for you`,
  paused: () => 'Agents are paused',
  offline: () => 'Baton is offline',
  not_allowed: (agent) => `${agent} may not use this page`,
};

const INTERRUPTIONS: Record<Interruption, string> = {
  withdrawn: 'The request was withdrawn.',
  expired: 'The request expired before anybody came.',
  unknown: 'The request was withdrawn or expired while this browser was offline.',
};

export function headline(view: BannerContent): string {
  switch (view.mode) {
    case 'securing':
      return 'Handing over…';
    case 'handoff':
      return view.handoff.displayState === 'taken_over' ? 'You have the page' : 'Your turn';
    case 'on_device':
      return 'In use on a phone';
    case 'interrupted':
      return 'You are no longer needed';
    case 'agents':
      return ACTIVITIES[view.activity](view.agent);
  }
}

export function HandoffContent({
  view: { handoff, step, queued },
  ask,
  error,
}: Props<'handoff'> & { error: string | undefined }) {
  return (
    <>
      <div class="scroller">
        <div class="part stack">
          <p>
            <bdi>{handoff.agent}</bdi> {handoff.displayState === 'taken_over' ? 'waits while you use' : 'needs you on'}{' '}
            <strong>{handoff.site}</strong>. It cannot see or touch the page until you press Done.
          </p>
          <Reason text={handoff.reason} />
          <LostPage handoff={handoff} />
          {step && <Step {...step} onTick={(ticked) => ask({ type: 'tick', ticked })} />}
          {queued && <p class="muted">Another request for this site waits until you finish here.</p>}
          <ErrorMessage text={error} />
        </div>
      </div>
      <footer class="part">
        <HandoffAnswer key={handoff.handoffId} handoff={handoff} ask={ask} />
      </footer>
    </>
  );
}

function Step({ instruction, ticked, taken, onTick }: StepView & { onTick(ticked: boolean): unknown }) {
  return (
    <>
      {taken ? (
        <p>You have taken the step. Press Done when the site has finished.</p>
      ) : (
        <p>
          <bdi>{instruction}</bdi> yourself, since it might be irreversible. Then press Done.
        </p>
      )}
      <label class="choice">
        <input type="checkbox" defaultChecked={ticked} onChange={(event) => onTick(event.currentTarget.checked)} />
        Let this recipe run unattended
      </label>
    </>
  );
}

export function OnDeviceContent({ view: { handoff }, ask }: Props<'on_device'>) {
  return (
    <footer class="part stack">
      <ContinueOnComputer handoff={handoff} ask={ask} />
    </footer>
  );
}

export function AgentPageContent({ view: { site, activity, undelivered, nextHandoffId }, ask }: Props<'agents'>) {
  const isLockedOut = activity === 'locked_out';
  return (
    <footer class="part stack">
      {!isLockedOut && (
        <div class="row">
          <p class="muted">{undelivered ? 'Saved. The agent hears once the relay is back.' : site}</p>
          <Button onClick={() => ask({ type: 'take_over' })}>Take over</Button>
        </div>
      )}
      {nextHandoffId && (
        <div class="row">
          <p>{isLockedOut ? 'Finish the other page of this site first.' : 'Another request for this site waits.'}</p>
          <Button kind="primary" onClick={() => ask({ type: 'bring_up', handoffId: nextHandoffId })}>
            Open
          </Button>
        </div>
      )}
    </footer>
  );
}

export function InterruptedContent({ view: { why, isReleased }, ask }: Props<'interrupted'>) {
  return (
    <footer class="part row">
      <p>
        {INTERRUPTIONS[why]} {isReleased ? 'This tab is yours.' : 'The agent has the page again.'}
      </p>
      <Button onClick={() => ask({ type: 'dismiss' })}>OK</Button>
    </footer>
  );
}
