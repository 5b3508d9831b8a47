import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping';

export type Method = keyof ProtocolMapping.Commands;
export type Params<M extends Method> = ProtocolMapping.Commands[M]['paramsType'][0];
export type Reply<M extends Method> = ProtocolMapping.Commands[M]['returnType'];

export type EventName = keyof ProtocolMapping.Events;
export type EventParams<E extends EventName> = ProtocolMapping.Events[E][0];

/** An event of a tab. `sessionId` names the cross-origin frame that it came from, if any. */
export type TabEvent =
  | {
      [E in EventName]: { method: E; params: EventParams<E>; sessionId?: string };
    }[EventName]
  | { method: 'Baton.changed'; params?: undefined; sessionId?: undefined };
