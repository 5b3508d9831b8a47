import * as v from 'valibot';
import type { Bytes } from '../../common/devices/bytes';
import type { Channel } from '../../common/devices/channel';
import { FromDevice, type Size, type ToDevice } from '../../protocol/device-messages';
import { decline, handBack } from '../handoff/endings';
import { continueOnDevice } from '../handoff/opening';
import { consentRequests } from '../state/consent';
import { type DeviceSession, extendSession, sessionById, updateSession } from '../state/device-sessions';
import { permissions, recordAnswer, undoRefusal } from '../state/grants';
import { pageById } from '../state/pages';
import { tickPersonStep } from '../state/recipe-runs';
import { awaitWrites } from '../state/stored';
import { revokeUnattendedGrant } from '../state/unattended-grants';
import { answerConsent } from '../windows/share';
import type { Accepted } from './handshake';
import { handoffDrivenBy, statusOf } from './status';
import { View } from './view';

/** By session id. A session has one channel at a time. */
const connections = new Map<string, DeviceConnection>();

/** Serves a device that has proved itself, until its channel closes. */
export async function serveSession({ channel, session, isNew }: Accepted): Promise<void> {
  const { id, secret, subject } = session;
  if (isNew) channel.send({ type: 'session', id, secret });
  // A device that resumes does not take the page back from wherever the person has taken it meanwhile.
  if (isNew && subject.kind === 'handoff') await continueOnDevice(subject.id, id);
  void connections.get(id)?.close();
  const connection = new DeviceConnection(channel, session);
  connections.set(id, connection);
  try {
    await connection.run();
  } finally {
    if (connections.get(id) === connection) connections.delete(id);
    await connection.close();
  }
}

/** Brings each connected device up to date with the state. A device that may no longer see a page stops at once. */
export function refreshDevices(): void {
  for (const connection of connections.values()) connection.refresh();
}

class DeviceConnection {
  #view?: View;
  #size?: Size;
  #sentStatus = '';
  #isClosed = false;
  #isFinishing = false;

  constructor(
    private readonly channel: Channel<ToDevice>,
    private readonly session: DeviceSession,
  ) {}

  async run(): Promise<void> {
    this.refresh();
    for (;;) {
      const received = await this.channel.receive().catch(() => undefined);
      if (!received || this.#isClosed || !sessionById(this.session.id)) return;
      extendSession(this.session);
      const message = v.safeParse(FromDevice, received.message);
      if (message.success) this.#handle(message.output, received.payload)?.catch(console.error);
    }
  }

  refresh(): void {
    if (this.#isClosed) return;
    const isValid = sessionById(this.session.id) !== undefined;
    if (isValid && handoffDrivenBy(this.session)) {
      this.#view ??= new View(this.session, this.channel, () => this.#sendStatus());
      this.#view.refresh(this.#size);
    } else {
      this.#view?.close();
      this.#view = undefined;
    }
    this.#sendStatus();
    if (!isValid) void this.close();
  }

  close(): Promise<void> {
    this.#isClosed = true;
    this.#view?.close();
    return this.channel.close();
  }

  #sendStatus(): void {
    const status = statusOf(this.session, this.#view?.status());
    if (JSON.stringify(status) === this.#sentStatus) return;
    this.#sentStatus = JSON.stringify(status);
    const send = () => this.channel.send({ type: 'status', status });
    // An answer is confirmed only once it is stored, so that it survives whatever happens next.
    if (status.screen === 'ended') void awaitWrites().then(send);
    else send();
  }

  #handle(message: FromDevice, payload: Bytes): Promise<unknown> | undefined {
    const { subject } = this.session;
    switch (message.type) {
      case 'ping':
        return void this.channel.send({ type: 'pong' });
      case 'size':
        this.#size = message.size;
        return void this.refresh();
      case 'pause':
        return void permissions.set({ ...permissions.value, paused: message.paused });
      case 'change_answer':
        if (subject.kind !== 'browser') return undefined;
        return void (message.change === 'revoke' ? recordAnswer(message, 'revoked') : undoRefusal(message));
      case 'revoke_unattended':
        return void revokeUnattendedGrant(message.key);
      case 'take':
        return subject.kind === 'handoff' ? continueOnDevice(subject.id, this.session.id) : undefined;
      case 'finish':
        return this.#finish(message);
      case 'answer_consent': {
        const request = consentRequests().find(({ id }) => subject.kind === 'consent' && id === subject.id);
        if (!request) return undefined;
        answerConsent(request, message.answer);
        return void updateSession(this.session, { outcome: message.answer });
      }
      default:
        return this.#view?.handle(message, payload);
    }
  }

  async #finish({ answer, note, ticked = false, afterEdit }: Extract<FromDevice, { type: 'finish' }>): Promise<void> {
    if (this.#isFinishing) return;
    this.#isFinishing = true;
    try {
      await this.#view?.inputsIdle;
      if (answer === 'done' && afterEdit > (this.session.lastEdit ?? 0))
        return this.channel.send({ type: 'notice', notice: 'done_withheld' });
      await this.#view?.finish();
      const handoff = sessionById(this.session.id) && handoffDrivenBy(this.session);
      const page = pageById(handoff?.pageId);
      if (page) tickPersonStep(page, ticked);
      if (handoff) await (answer === 'done' ? handBack : decline)(handoff, note, this.session);
    } finally {
      this.#isFinishing = false;
    }
  }
}
