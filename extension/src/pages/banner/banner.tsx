import { useEffect } from 'preact/hooks';
import { type Arrangement, CORNERS, type Placement } from '../../handoff/placement';
import type { BannerView } from '../../screens/contract';
import { Button, Problem, Reason } from '../parts';
import { useScreen } from '../use-screen';
import { Verdict } from '../verdict';
import { Placed } from './placed';

const WIDTH = { open: 380, folded: 112 };
const GLYPHS = {
  Move: 'M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2',
  Fold: 'M3 8h10',
  Unfold: 'M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9 7M2.5 13.5 7 9',
};

type Shown = Exclude<BannerView, { mode: 'gone' }>;

export function Banner({ bannerKey, place }: { bannerKey: string; place(placement: Placement): void }) {
  const { view, ask, error } = useScreen<'banner'>(bannerKey);
  useEffect(() => {
    if (view?.mode === 'gone') place('gone');
  }, [view, place]);
  if (!view || view.mode === 'gone') return null;

  const { corner, foldedIn } = view.arrangement;
  const folded = foldedIn === view.phase;
  const isPersons = view.mode === 'turn' || view.mode === 'taken_over';
  const arrange = (change: Partial<Arrangement>) =>
    ask({ type: 'arrange', arrangement: { corner, foldedIn, ...change } });
  return (
    <Placed class={`banner ${view.mode}`} corner={corner} width={folded ? WIDTH.folded : WIDTH.open} place={place}>
      <header class="part">
        <img src="icons/baton.svg" alt="" />
        <h1 class={folded ? 'unseen' : ''} aria-live="assertive">
          {headline(view)}
        </h1>
        <Tool name="Move" onClick={() => arrange({ corner: CORNERS[CORNERS.indexOf(corner) + 1] ?? CORNERS[0] })} />
        <Tool
          name={folded ? 'Unfold' : 'Fold'}
          onClick={() => arrange({ foldedIn: folded ? undefined : view.phase })}
        />
      </header>
      {!folded && isPersons && (
        <>
          <div class="scroller">
            <div class="part stack">
              <p>
                <bdi>{view.agent}</bdi> {view.mode === 'turn' ? 'needs you on' : 'waits while you use'}{' '}
                <strong>{view.site}</strong>. It cannot see or touch the page until you press Done.
              </p>
              <Reason text={view.reason} />
              {view.step && <Step {...view.step} onTick={(ticked) => ask({ type: 'tick', ticked })} />}
              {view.queued > 0 && <p class="muted">Another request for this site waits until you finish here.</p>}
              <Problem text={error} />
            </div>
          </div>
          <footer class="part">
            <Verdict
              key={view.phase}
              takenOver={view.mode === 'taken_over'}
              onDone={() => ask({ type: 'done', phase: view.phase })}
              onDecline={(note) => ask({ type: 'decline', phase: view.phase, note })}
            />
          </footer>
        </>
      )}
      {!folded && view.mode === 'working' && (
        <footer class="part row">
          <p class="muted">{view.undelivered ? 'Saved. The agent hears once the relay is back.' : view.site}</p>
          <Button onClick={() => ask({ type: 'take_over' })}>Take over</Button>
        </footer>
      )}
    </Placed>
  );
}

function Step({ instruction, ticked, onTick }: NonNullable<Shown['step']> & { onTick(ticked: boolean): unknown }) {
  return (
    <>
      <p>
        <bdi>{instruction}</bdi> yourself, since it may not be undone. Then press Done.
      </p>
      <label class="choice">
        <input type="checkbox" defaultChecked={ticked} onChange={(event) => onTick(event.currentTarget.checked)} />
        Let this recipe run unattended
      </label>
    </>
  );
}

function headline({ mode, agent }: Shown): string {
  const headlines = {
    turn: 'Your turn',
    taken_over: 'You have the page',
    securing: 'Handing over…',
    working: `${agent} is at work`,
  };
  return headlines[mode];
}

function Tool({ name, onClick }: { name: keyof typeof GLYPHS; onClick(): void }) {
  return (
    <button type="button" class="quiet tool" aria-label={name} title={name} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={GLYPHS[name]} />
      </svg>
    </button>
  );
}
