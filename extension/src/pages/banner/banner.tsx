import { useLayoutEffect, useRef } from 'preact/hooks';
import { CORNERS, type Placement } from '../../handoff/placement';
import type { BannerView } from '../../screens/contract';
import { Button, Problem, Reason } from '../parts';
import { useScreen } from '../use-screen';
import { Verdict } from '../verdict';
import { useRemembered } from './use-remembered';

const WIDTH = { open: 380, folded: 112 };
const GLYPHS = {
  Move: 'M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2',
  Fold: 'M3 8h10',
  Unfold: 'M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9 7M2.5 13.5 7 9',
};

type Shown = Exclude<BannerView, { mode: 'gone' }>;

export function Banner({ bannerKey, place }: { bannerKey: string; place(placement: Placement): void }) {
  const { view, ask, error } = useScreen<'banner'>(bannerKey);
  const [moves, setMoves] = useRemembered('moves');
  // A banner folded while the agent worked opens again when it is the person's turn.
  const [foldedIn, setFoldedIn] = useRemembered('folded');
  const folded = foldedIn === view?.mode;
  const card = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    if (view?.mode === 'gone') place('gone');
    if (view && foldedIn && !folded) setFoldedIn('');
    const parts = [...(card.current?.querySelectorAll<HTMLElement>('.part') ?? [])];
    if (parts.length === 0) return undefined;
    const report = () =>
      place({
        corner: CORNERS[Number(moves) % CORNERS.length] ?? CORNERS[0],
        width: folded ? WIDTH.folded : WIDTH.open,
        height: Math.ceil(parts.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0)),
      });
    const sizes = new ResizeObserver(report);
    for (const part of parts) sizes.observe(part);
    report();
    return () => sizes.disconnect();
  });

  if (!view || view.mode === 'gone') return null;
  const isPersons = view.mode === 'turn' || view.mode === 'taken_over';
  return (
    <main ref={card} class={`banner ${view.mode}`} aria-label="Baton">
      <header class="part">
        <img src="icons/baton.svg" alt="" />
        <h1 class={folded ? 'unseen' : ''} aria-live="assertive">
          {headline(view)}
        </h1>
        <Tool name="Move" onClick={() => setMoves(String(Number(moves) + 1))} />
        <Tool name={folded ? 'Unfold' : 'Fold'} onClick={() => setFoldedIn(folded ? '' : view.mode)} />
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
              {view.queued > 0 && <p class="muted">Another request for this site waits until you finish here.</p>}
              <Problem text={error} />
            </div>
          </div>
          <footer class="part">
            <Verdict
              takenOver={view.mode === 'taken_over'}
              onDone={() => ask({ type: 'done' })}
              onDecline={(note) => ask({ type: 'decline', note })}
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
    </main>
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
