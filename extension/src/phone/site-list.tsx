import { ANSWERS } from '../common/site-answers';
import type { SiteAnswer } from '../protocol/screens';
import type { Connection } from './connection';

interface Props {
  answers: (SiteAnswer & { agent: string })[];
  connection: Connection;
  isOffline: boolean;
}

/** The person's answers about sites. A managed browser may have no popup in which to change them. */
export function SiteList({ answers, connection, isOffline }: Props) {
  if (answers.length === 0) return null;
  return (
    <ul class="sites" aria-label="Sites">
      {answers.map(({ agentId, agent, site, answer }) => {
        const { state, button, type } = ANSWERS[answer];
        return (
          <li key={`${agentId} ${site}`}>
            <div>
              {site}
              <p class="note">
                <bdi>{agent}</bdi>, {state}
              </p>
            </div>
            <button
              type="button"
              class="secondary"
              aria-label={`${button} ${site} for ${agent}`}
              disabled={isOffline}
              onClick={() => connection.send({ type: 'change_answer', change: type, agentId, site })}
            >
              {button}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
