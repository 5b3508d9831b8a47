import { useEffect } from 'preact/hooks';
import { type Arrangement, CORNERS, type Placement } from '../../protocol/banner-placement';
import { useScreen } from '../use-screen';
import { AgentPageContent, HandoffContent, headline, InterruptedContent, OnDeviceContent } from './content';
import { SizedFrame } from './sized-frame';

// The banner that is shown on an agent's page and during a handoff, with its move and fold buttons.

const WIDTH = { open: 380, folded: 112 };
const GLYPHS = {
  Move: 'M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2',
  Fold: 'M3 8h10',
  Unfold: 'M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9 7M2.5 13.5 7 9',
};

export function Banner({ bannerKey, place }: { bannerKey: string; place(placement: Placement): void }) {
  const { view, ask, error } = useScreen<'banner'>(bannerKey);
  useEffect(() => {
    if (view?.mode === 'gone') place('gone');
  }, [view, place]);
  if (!view || view.mode === 'gone') return null;

  const { corner, foldedIn } = view.arrangement;
  const folded = foldedIn === view.phase;
  const arrange = (change: Partial<Arrangement>) =>
    ask({ type: 'arrange', arrangement: { corner, foldedIn, ...change } });
  return (
    <SizedFrame
      class={`banner ${view.mode}`}
      corner={corner}
      width={folded ? WIDTH.folded : WIDTH.open}
      isHidden={view.mode === 'on_device' && view.isHidden}
      place={place}
    >
      <header class="part">
        <img src="icons/baton.svg" alt="" />
        <h1 class={folded ? 'unseen' : ''} aria-live="assertive">
          {headline(view)}
        </h1>
        <IconButton
          name="Move"
          onClick={() => arrange({ corner: CORNERS[CORNERS.indexOf(corner) + 1] ?? CORNERS[0] })}
        />
        <IconButton
          name={folded ? 'Unfold' : 'Fold'}
          onClick={() => arrange({ foldedIn: folded ? undefined : view.phase })}
        />
      </header>
      {!folded && view.mode === 'handoff' && <HandoffContent view={view} ask={ask} error={error} />}
      {!folded && view.mode === 'on_device' && <OnDeviceContent view={view} ask={ask} />}
      {!folded && view.mode === 'agents' && <AgentPageContent view={view} ask={ask} />}
      {!folded && view.mode === 'interrupted' && <InterruptedContent view={view} ask={ask} />}
    </SizedFrame>
  );
}

function IconButton({ name, onClick }: { name: keyof typeof GLYPHS; onClick(): void }) {
  return (
    <button type="button" class="quiet tool" aria-label={name} title={name} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={GLYPHS[name]} />
      </svg>
    </button>
  );
}
