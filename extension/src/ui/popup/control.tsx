import { useRef, useState } from 'preact/hooks';
import { ANSWERS } from '../../common/site-answers';
import { Button } from '../components';
import type { SectionProps } from './requests';

// The popup's sections that control agents: sharing a tab, pausing, pages, sites and unattended recipes.

export function Controls({ view: { agents, shareable, paused }, ask }: SectionProps) {
  const chosen = useRef<HTMLSelectElement>(null);
  return (
    <section class="stack">
      {shareable && agents.length > 0 && (
        <div class="row">
          <select ref={chosen} aria-label="Agent">
            {agents.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <Button
            label={shareable.title}
            onClick={() => ask({ type: 'share', tabId: shareable.tabId, agentId: chosen.current?.value ?? '' })}
          >
            Share this tab
          </Button>
        </div>
      )}
      {paused && <p class="notice">Agents are paused. They can ask for you, but use no page.</p>}
      <Button kind={paused ? 'primary' : undefined} onClick={() => ask({ type: 'pause', paused: !paused })}>
        {paused ? 'Resume agents' : 'Pause agents'}
      </Button>
    </section>
  );
}

export function Pages({ view: { pages }, ask }: SectionProps) {
  return (
    <section>
      <h2>Pages</h2>
      {pages.length === 0 && <p class="muted">No agent has a page open.</p>}
      <ul>
        {pages.map(({ id: pageId, agent, title, held, shared }) => (
          <li key={pageId} class="row">
            <Entry
              name={title}
              detail={held ? `${agent}, but you have it now` : shared ? `shared with ${agent}` : agent}
            />
            <Button kind="quiet" label={title} onClick={() => ask({ type: 'show_page', pageId })}>
              Show
            </Button>
            <Button kind="quiet" label={title} onClick={() => ask({ type: 'release_page', pageId })}>
              Take back
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Sites({ view: { answers, allSites }, ask }: SectionProps) {
  // The new value, shown until the worker has answered. Otherwise the checkbox would jump back for a moment.
  const [wanted, setWanted] = useState<boolean>();
  const choose = async (chosen: boolean) => {
    setWanted(chosen);
    await ask({ type: 'all_sites', allSites: chosen });
    setWanted(undefined);
  };
  return (
    <section>
      <h2>Sites</h2>
      {answers.length === 0 && !allSites && <p class="muted">None yet. Agents ask before they use a site.</p>}
      <ul>
        {answers.map(({ agentId, agent, site, answer, disabled }) => {
          const { state, button, type } = ANSWERS[answer];
          return (
            <li key={`${agentId} ${site}`} class="row">
              <Entry name={site} detail={`${agent}, ${state}${disabled ? '; disabled on the relay' : ''}`} />
              <Button kind="quiet" label={`${site} for ${agent}`} onClick={() => ask({ type, agentId, site })}>
                {button}
              </Button>
            </li>
          );
        })}
      </ul>
      <label class="choice">
        <input type="checkbox" checked={wanted ?? allSites} onChange={(event) => choose(event.currentTarget.checked)} />
        Allow all sites
      </label>
      {allSites && (
        <p class="muted">Local addresses still ask, and each answer that you gave for a site still holds.</p>
      )}
    </section>
  );
}

export function UnattendedGrants({ view: { unattendedGrants }, ask }: SectionProps) {
  if (unattendedGrants.length === 0) return null;
  return (
    <section>
      <h2>Recipes that run unattended</h2>
      <ul>
        {unattendedGrants.map(({ key, title, agent, site }) => (
          <li key={key} class="row">
            <Entry name={title} detail={`${agent}, on ${site}`} />
            <Button
              kind="quiet"
              label={`${title} for ${agent}`}
              onClick={() => ask({ type: 'revoke_unattended', key })}
            >
              Revoke
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Entry({ name, detail }: { name: string; detail: string }) {
  return (
    <p class="entry">
      <bdi>{name}</bdi>
      <span class="muted">{detail}</span>
    </p>
  );
}
