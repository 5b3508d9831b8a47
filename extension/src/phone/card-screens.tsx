import { PRIVATE_ADDRESS_WARNING } from '../common/site-answers';
import type { Outcome, Request, Status } from '../protocol/device-messages';
import type { Answer } from '../protocol/screens';
import { Alert, Card } from './card';
import type { Connection } from './connection';
import { PermissionList } from './permission-list';
import { ADD_A_PHONE, describeProblem } from './problems';
import { useStore } from './store';

// The screens of a signed-in device that show no page.

const PLACES = {
  computer: 'It is being finished on the computer.',
  device: 'It is being finished on another device, or in another tab.',
  nowhere: 'The page was closed on the computer, or this phone was away for too long.',
  queued: 'Another request for this site is open. Finish that one first.',
};

const WHERE_ANSWERS_ARE = 'in Baton’s popup or on the page where you added this phone';

const OUTCOMES: Record<Outcome, (request: Request) => [heading: string, text: string]> = {
  done: ({ agent, site }) => ['Thank you', `${agent} has the baton again on ${site}.`],
  decline: ({ agent, site }) => [
    'You declined this request',
    `${agent} has been told that you could not do it on ${site}.`,
  ],
  once: ({ agent, site }) => ['Allowed once', `${agent} may use ${site} until its pages there close.`],
  always: ({ agent, site }) => ['Allowed', `${agent} may use ${site} until you revoke that, ${WHERE_ANSWERS_ARE}.`],
  deny: ({ agent, site }) => ['Denied', `${agent} may not use ${site} until you press Undo, ${WHERE_ANSWERS_ARE}.`],
  gone: ({ agent, site }) => [
    'This request has ended',
    `The request of ${agent} for ${site} was answered elsewhere, or withdrawn.`,
  ],
};

export function CardScreen({
  status,
  connection,
}: {
  status: Exclude<Status, { screen: 'page' }>;
  connection: Connection;
}) {
  const { phase, problem } = useStore(connection.state);
  const isOffline = phase !== 'connected';
  const footer = (
    <>
      <button
        type="button"
        class="secondary"
        disabled={isOffline}
        onClick={() => connection.send({ type: 'pause', paused: !status.paused })}
      >
        {status.paused ? 'Resume agents' : 'Pause agents'}
      </button>
      <Alert text={isOffline ? `Reconnecting… ${problem ? describeProblem(problem) : ''}` : undefined} />
    </>
  );
  const answerButton = (answer: Answer, label: string) => (
    <button
      type="button"
      class={answer === 'once' ? undefined : 'secondary'}
      disabled={isOffline}
      onClick={() => connection.send({ type: 'answer_consent', answer })}
    >
      {label}
    </button>
  );

  switch (status.screen) {
    case 'consent':
      return (
        <Card heading={`Let ${status.agent} use ${status.site}?`}>
          <p>
            It will work in background tabs of “{status.browserName}”, <strong>signed in as you</strong>. There it can
            read and do whatever you can on {status.site} and its subdomains.
          </p>
          <Alert text={status.isPrivate ? PRIVATE_ADDRESS_WARNING : undefined} />
          {answerButton('once', 'Allow once')}
          <div class="choices">
            {answerButton('always', 'Always allow')}
            {answerButton('deny', 'Deny')}
          </div>
          <hr />
          {footer}
        </Card>
      );
    case 'elsewhere':
      return (
        <Card heading={`${status.agent} needs you on ${status.site}`}>
          <p>{PLACES[status.place]}</p>
          <button
            type="button"
            disabled={isOffline || status.place === 'queued'}
            onClick={() => connection.send({ type: 'take' })}
          >
            Continue here
          </button>
          {footer}
        </Card>
      );
    case 'browser':
      return (
        <Card heading={`Agents in “${status.browserName}”`}>
          <p role="status">
            {status.paused
              ? 'They are paused. They can ask for you, but use no page.'
              : `They may work on ${status.allSites ? 'every public site, and on ' : ''}the sites that you have allowed.`}
          </p>
          {footer}
          <PermissionList status={status} connection={connection} isOffline={isOffline} />
        </Card>
      );
    case 'removed':
      return (
        <Card heading="This phone was removed">
          <p>It can be added again. {ADD_A_PHONE}</p>
        </Card>
      );
    case 'ended': {
      const [heading, text] = OUTCOMES[status.outcome](status);
      return (
        <Card heading={heading}>
          <p>{text} You can close this page.</p>
        </Card>
      );
    }
  }
}
