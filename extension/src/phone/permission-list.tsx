import { ANSWERS } from '../common/site-answers';
import type { FromDevice, Status } from '../protocol/device-messages';
import type { Connection } from './connection';

interface Props {
  status: Extract<Status, { screen: 'browser' }>;
  connection: Connection;
  isOffline: boolean;
}

/** What the person has allowed and denied. A managed browser may have no popup in which to change that. */
export function PermissionList({ status: { answers = [], unattendedGrants = [] }, connection, isOffline }: Props) {
  const row = (name: string, agent: string, detail: string, button: string, message: FromDevice) => (
    <li key={JSON.stringify(message)}>
      <div>
        <bdi>{name}</bdi>
        <p class="note">
          <bdi>{agent}</bdi>, {detail}
        </p>
      </div>
      <button
        type="button"
        class="secondary"
        aria-label={`${button} ${name} for ${agent}`}
        disabled={isOffline}
        onClick={() => connection.send(message)}
      >
        {button}
      </button>
    </li>
  );
  if (answers.length + unattendedGrants.length === 0) return null;
  return (
    <ul class="permissions" aria-label="Permissions">
      {answers.map(({ agentId, agent, site, answer }) => {
        const { state, button, type } = ANSWERS[answer];
        return row(site, agent, state, button, { type: 'change_answer', change: type, agentId, site });
      })}
      {unattendedGrants.map(({ key, title, agent, site }) =>
        row(title, agent, `runs unattended on ${site}`, 'Revoke', { type: 'revoke_unattended', key }),
      )}
    </ul>
  );
}
