import { render } from 'preact';
import { useRef } from 'preact/hooks';
import type { TeachView } from '../../protocol/teaching';
import { Brand, Outcome } from '../components';
import { useScreen } from '../use-screen';
import { Review } from './review';

// Entry point of the page on which the person reviews and saves a task that they have shown.

type SavedView = Extract<TeachView, { state: 'saved' }>;

function Teach() {
  const { view, ask, error, busy } = useScreen<'teach'>();
  // A restarted worker no longer knows what was saved.
  const saved = useRef<SavedView | undefined>(undefined);
  if (view && view.state !== 'none') saved.current = view.state === 'saved' ? view : undefined;
  if (saved.current) return <Saved view={saved.current} />;
  if (!view) return null;
  if (view.state === 'review') return <Review key={view.id} view={view} ask={ask} error={error} busy={busy} />;
  return view.state === 'recording' ? (
    <Outcome heading="Baton is still recording" text="Press Finish on the page or in the popup to review the task." />
  ) : (
    <Outcome heading="No recording is kept" text="To record a task, press Teach a task in Baton’s popup." />
  );
}

function Saved({ view: { title, steps, warnings } }: { view: SavedView }) {
  return (
    <main class="card stack" aria-live="polite">
      <Brand />
      <h1>Recipe saved</h1>
      <p>Any agent of this workspace can now ask for:</p>
      <p class="address" dir="auto">
        {title}
      </p>
      <ul class="saved">
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ul>
      {warnings.map((warning) => (
        <p key={warning} class="notice">
          {warning}
        </p>
      ))}
      <p class="muted">The recording is erased. You can close this tab.</p>
    </main>
  );
}

render(<Teach />, document.body);
