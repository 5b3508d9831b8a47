import { useId } from 'preact/hooks';
import type { ReviewStep, StepChoice } from '../../protocol/teaching';
import { Button } from '../components';

interface Props {
  step: ReviewStep;
  choice: StepChoice;
  /** An input name that no other step has. */
  freeName(): string;
  onChange(choice: StepChoice): void;
}

/** One step of the review, with the person's decisions on it. */
export function StepRow(props: Props) {
  const { step, choice, onChange } = props;
  const isOut = choice.isDropped || step.leftOutBecause !== undefined;
  return (
    <li class={isOut ? 'dropped' : undefined}>
      <div class="row">
        <p>
          <bdi class="words">{step.text}</bdi>
          {step.entered && (
            <span class="words">
              {' to '}
              <bdi class="value">{step.entered.value}</bdi>
            </span>
          )}
          {!isOut && step.isForPerson && <span class="tag">Left to you</span>}
          {!isOut && step.changesSite && <span class="tag">Changes the site</span>}
        </p>
        {!step.isStart && !step.leftOutBecause && (
          <Button kind="quiet" label={step.text} onClick={() => onChange({ ...choice, isDropped: !choice.isDropped })}>
            {choice.isDropped ? 'Keep' : 'Drop'}
          </Button>
        )}
      </div>
      {step.leftOutBecause && <p class="notice">{step.leftOutBecause}</p>}
      {!isOut && (step.entered || step.pickedBy.length > 0) && (
        <fieldset class="varies" aria-label={step.text}>
          {step.entered ? <EnteredChoice {...props} /> : <PickedChoice {...props} />}
          <InputName {...props} />
        </fieldset>
      )}
    </li>
  );
}

function EnteredChoice({ step: { entered }, choice, onChange }: Props) {
  const group = useId();
  if (!entered?.canBeKept) return <span>Varies</span>;
  return (
    <>
      <label class="choice">
        <input
          type="radio"
          name={group}
          checked={!!choice.varies}
          onChange={() => onChange({ ...choice, varies: entered })}
        />
        Varies
      </label>
      <label class="choice">
        <input
          type="radio"
          name={group}
          checked={!choice.varies}
          onChange={() => onChange({ ...choice, varies: undefined })}
        />
        Always the same
      </label>
      {!choice.varies && <span class="muted">Stored in the recipe, where agents can read it.</span>}
    </>
  );
}

function PickedChoice({ step, choice, freeName, onChange }: Props) {
  const pick = (value: string) =>
    onChange({ ...choice, varies: value === '' ? undefined : { name: choice.varies?.name ?? freeName(), value } });
  return (
    <select
      aria-label="Which one"
      value={choice.varies?.value ?? ''}
      onChange={(event) => pick(event.currentTarget.value)}
    >
      <option value="">Always this one</option>
      {step.pickedBy.map((text) => (
        <option key={text} value={text}>
          “{text}” varies
        </option>
      ))}
    </select>
  );
}

function InputName({ choice, onChange }: Props) {
  const { varies } = choice;
  if (!varies) return null;
  return (
    <label class="input-name">
      <span class="muted">Input</span>
      <input
        type="text"
        autocomplete="off"
        spellcheck={false}
        value={varies.name}
        onInput={(event) => onChange({ ...choice, varies: { ...varies, name: event.currentTarget.value } })}
      />
    </label>
  );
}
