import { useState } from 'preact/hooks';
import type { StepChoice, TeachView } from '../../protocol/teaching';
import { Brand, Button, ErrorMessage } from '../components';
import type { Ask } from '../use-screen';
import { StepRow } from './step-row';

/** The longest title that a recipe may have leaves room for the names of its inputs. */
const MAX_TASK_LENGTH = 300;

interface Props {
  view: Extract<TeachView, { state: 'review' }>;
  ask: Ask<'teach'>;
  error: string | undefined;
  busy: boolean;
}

/** The form in which the person names the task, says which values vary, and drops steps. */
export function Review({ view: { id, site, steps, isFull, mayHaveGap }, ask, error, busy }: Props) {
  const [task, setTask] = useState('');
  const [returnsText, setReturnsText] = useState(false);
  const [choices, setChoices] = useState(() =>
    steps.map(({ entered }): StepChoice => ({ isDropped: false, varies: entered })),
  );
  const example = choices.find(({ isDropped, varies }) => varies && !isDropped)?.varies?.value;
  const freeName = () => {
    const names = choices.map(({ varies }) => varies?.name);
    return ['item', ...steps.map((_, index) => `item_${index + 2}`)].find((name) => !names.includes(name)) ?? 'item';
  };
  const save = (event: Event) => {
    event.preventDefault();
    void ask({ type: 'save', id, choices: { task, steps: choices, returnsText } });
  };
  return (
    <main class="card">
      <form class="stack" onSubmit={save}>
        <Brand />
        <h1>Review the task</h1>
        <p class="muted">Recorded on {site}. Nothing leaves this browser until you save.</p>
        {isFull && <p class="notice">The recording reached its size limit and was stopped. Check its last steps.</p>}
        {mayHaveGap && <p class="notice">Baton restarted while it recorded. Check that no step is missing.</p>}
        <div class="field">
          <label for="task">Task name</label>
          <input
            id="task"
            type="text"
            autocomplete="off"
            aria-describedby="task-hint"
            maxLength={MAX_TASK_LENGTH}
            value={task}
            onInput={(event) => setTask(event.currentTarget.value)}
          />
          <p id="task-hint" class="muted hint">
            Write it as you would ask an agent.
            {example !== undefined && (
              <>
                {' '}
                Include the values that vary, such as “<bdi class="example">{example}</bdi>”: each is replaced by its
                input’s name.
              </>
            )}
          </p>
        </div>
        <div class="field">
          <h2>Steps</h2>
          <p class="muted hint">
            What you entered is not stored, unless you mark it “Always the same”. The recipe does keep the addresses of
            its pages and the labels of what you clicked.
          </p>
          <ol class="steps">
            {steps.map((step, index) => (
              <StepRow
                key={index}
                step={step}
                choice={choices[index] ?? { isDropped: false }}
                freeName={freeName}
                onChange={(choice) => setChoices((all) => all.with(index, choice))}
              />
            ))}
          </ol>
        </div>
        <label class="choice">
          <input
            type="checkbox"
            checked={returnsText}
            onChange={(event) => setReturnsText(event.currentTarget.checked)}
          />
          Return the last page's text to the agent
        </label>
        <ErrorMessage text={error} />
        <div class="actions">
          <button type="submit" class="primary" disabled={busy}>
            Save recipe
          </button>
          <Button onClick={() => ask({ type: 'discard' })}>Discard</Button>
        </div>
      </form>
    </main>
  );
}
