import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PageStatus, Status } from '../protocol/device-messages';
import type { StepView } from '../protocol/screens';
import { MAX_REASON_LENGTH } from '../protocol/wire';
import type { Connection } from './connection';
import { Icon } from './icons';
import { stayAboveKeyboard } from './keyboard';
import { OriginBar } from './origin-bar';
import { describeProblem, NOTICES } from './problems';
import { PromptSheet } from './prompt-sheet';
import { Stage } from './stage';
import { useStore } from './store';
import { Tool, Toolbar } from './toolbar';

/** A page that has drawn nothing by then is stuck. */
const FIRST_PICTURE_TIMEOUT_MS = 6000;

const OBSTACLES: Record<NonNullable<PageStatus['obstacle']>, string> = {
  not_a_site: 'This is not a web site’s page, so it is not shown here. Go back, or finish on the computer.',
  no_debugger: 'The browser does not let Baton show this page. Go back, or finish on the computer.',
  certificate:
    'The browser warns of this site’s certificate, which only the computer can answer. Go back, or finish there.',
  crashed: 'The page has crashed. Reload it.',
};

interface Props {
  status: Extract<Status, { screen: 'page' }>;
  connection: Connection;
}

/** The handoff's page, with who asks for it and why, and the person's answer. */
export function PageScreen({ status, connection }: Props) {
  const screen = useRef<HTMLElement>(null);
  useLayoutEffect(() => (screen.current ? stayAboveKeyboard(screen.current) : undefined), []);
  const { agent, reason, step, pageLost, page } = status;
  const [ticked, setTicked] = useState(step?.ticked ?? false);
  return (
    <main ref={screen} class="view">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long reason scrolls, and Safari gives a scroller no focus. */}
      <section class="request" aria-label="The request" tabIndex={0}>
        <h1>
          <img src="/assets/baton.svg" alt="" width="20" height="20" />
          <span>
            <bdi>{agent}</bdi> needs you
          </span>
        </h1>
        {reason && <q dir="auto">{reason}</q>}
        {pageLost && <p>The page that it handed over was closed, so anything that it had filled in is gone.</p>}
        {step && <Step {...step} ticked={ticked} onTick={setTicked} />}
      </section>
      <OriginBar page={page} connection={connection} />
      <Stage page={connection.page} isCovered={page?.prompt !== undefined}>
        <Cover key={page?.origin} page={page} connection={connection} />
        {page?.prompt && (
          <div class="backdrop">
            <PromptSheet key={page.prompt.id} prompt={page.prompt} connection={connection} />
          </div>
        )}
        <Notices status={status} connection={connection} />
      </Stage>
      <Toolbar connection={connection} paused={status.paused} />
      <Answer
        connection={connection}
        ticked={ticked}
        hasDialog={page?.prompt !== undefined && 'message' in page.prompt}
      />
    </main>
  );
}

function Step({ instruction, ticked, taken, onTick }: StepView & { onTick(ticked: boolean): void }) {
  return (
    <>
      <p>
        {taken ? (
          'You have taken the step. Press Done when the site has finished.'
        ) : (
          <>
            <bdi>{instruction}</bdi> yourself, since it might be irreversible. Then press Done.
          </>
        )}
      </p>
      <label class="check">
        <input type="checkbox" checked={ticked} onChange={(event) => onTick(event.currentTarget.checked)} />
        Let this recipe run unattended
      </label>
    </>
  );
}

/** Takes the picture's place while there is none to show. */
function Cover({ page, connection }: { page: PageStatus | undefined; connection: Connection }) {
  const hasPicture = useStore(connection.page.picture.shape).ratio !== undefined;
  const [isOverdue, setIsOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setIsOverdue, FIRST_PICTURE_TIMEOUT_MS, true);
    return () => clearTimeout(timer);
  }, []);
  if (hasPicture && !page?.obstacle) return null;
  const waiting =
    isOverdue && !page?.prompt
      ? 'The page does not answer. It may show a dialog on the computer. Try Reload.'
      : 'Opening the page…';
  return (
    <p class="cover" role="status">
      {page?.obstacle ? OBSTACLES[page.obstacle] : waiting}
    </p>
  );
}

/** These lie over the picture, since a change of the stage's size would lay the page out again. */
function Notices({ status, connection }: Props) {
  const { phase, problem, isFinishing } = useStore(connection.state);
  const { notice, isUploading, isLive } = useStore(connection.page.state);
  const hasPicture = useStore(connection.page.picture.shape).ratio !== undefined;
  const [isFrontDismissed, setIsFrontDismissed] = useState(false);
  const isReconnecting = phase === 'reconnecting';
  // The picture from before a reconnection takes no taps.
  const isOutdated = !isReconnecting && hasPicture && !isLive && !status.page?.prompt && !status.page?.obstacle;
  return (
    <div class={isReconnecting || isOutdated ? 'notices dimmed' : 'notices'} role="status">
      {isReconnecting && (
        <Notice>
          Reconnecting… {problem && describeProblem(problem)}{' '}
          {isFinishing && 'Keep this page open: your answer has not been confirmed yet.'}
        </Notice>
      )}
      {isOutdated && <Notice>Waiting for the page…</Notice>}
      {status.paused && <Notice>Agents are paused, also after you press Done.</Notice>}
      {isUploading && <Notice>Sending the file…</Notice>}
      {notice && <Notice onClose={() => connection.page.showNotice(undefined)}>{NOTICES[notice]}</Notice>}
      {status.page?.isInFront && !isFrontDismissed && (
        <Notice onClose={() => setIsFrontDismissed(true)}>
          This page is on the computer’s screen.{' '}
          <button type="button" class="link" onClick={() => connection.send({ type: 'hide_on_computer' })}>
            Hide it there
          </button>
        </Notice>
      )}
    </div>
  );
}

function Notice({ onClose, children }: { onClose?(): void; children: ComponentChildren }) {
  return (
    <div class="notice">
      <p>{children}</p>
      {onClose && (
        <Tool name="Dismiss" onClick={onClose}>
          <Icon name="close" />
        </Tool>
      )}
    </div>
  );
}

/** A dialog that is left open would block the page for the agent, so Done waits for its answer. */
function Answer({ connection, ticked, hasDialog }: { connection: Connection; ticked: boolean; hasDialog: boolean }) {
  const { isFinishing } = useStore(connection.state);
  const { isUploading } = useStore(connection.page.state);
  const note = useRef<HTMLInputElement>(null);
  const finish = (answer: 'done' | 'decline') => connection.finish(answer, note.current?.value ?? '', ticked);
  return (
    <div class="answer">
      <input
        ref={note}
        type="text"
        aria-label="Note"
        placeholder="Note"
        maxLength={MAX_REASON_LENGTH}
        autocomplete="off"
      />
      <button type="button" class="secondary" disabled={isFinishing} onClick={() => finish('decline')}>
        I can't
      </button>
      <button type="button" disabled={isFinishing || isUploading || hasDialog} onClick={() => finish('done')}>
        Done
      </button>
    </div>
  );
}
