import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping';
import { wasDetached } from './errors';
import { Subscriptions } from './subscriptions';

export type Method = keyof ProtocolMapping.Commands;
export type Params<M extends Method> = ProtocolMapping.Commands[M]['paramsType'][0];
type Reply<M extends Method> = ProtocolMapping.Commands[M]['returnType'];

type EventName = keyof ProtocolMapping.Events;
export type EventParams<E extends EventName> = ProtocolMapping.Events[E][0];

/** An event of a tab. `sessionId` names the cross-origin frame that it came from, if any. */
export type TabEvent =
  | {
      [E in EventName]: { method: E; params: EventParams<E>; sessionId?: string };
    }[EventName]
  | { method: 'Baton.changed'; params?: undefined; sessionId?: undefined };

/** The property key for Chrome DevTools Protocol access on driver objects. Only the driver may import this file. */
export const CDP = Symbol('CDP');

/** Commands to one tab, and its events. */
export class Cdp {
  readonly events = new Subscriptions<[TabEvent]>();
  /** The sessions of the tab's cross-origin frames. */
  readonly frameSessions = new Set<string>();

  constructor(
    readonly tabId: number,
    readonly ended: AbortSignal,
    private readonly onDetached: () => void,
  ) {}

  async send<M extends Method>(method: M, params?: Params<M>, sessionId?: string): Promise<Reply<M>> {
    this.ended.throwIfAborted();
    try {
      return (await chrome.debugger.sendCommand({ tabId: this.tabId, sessionId }, method, { ...params })) as Reply<M>;
    } catch (error) {
      // A command can fail before the event that tells of the detachment arrives.
      if (!sessionId && wasDetached(error)) this.onDetached();
      throw error;
    }
  }

  /** Sends to the top document and to each cross-origin frame, without waiting for any of them. */
  broadcast<M extends Method>(method: M, params: Params<M>): void {
    for (const sessionId of [undefined, ...this.frameSessions]) this.send(method, params, sessionId).catch(() => {});
  }
}
