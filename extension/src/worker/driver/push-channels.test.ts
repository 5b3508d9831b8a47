import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import type { TabEvent } from './cdp';
import { Requests } from './requests';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => void vi.useRealTimers());

function inAnAction() {
  const requests = new Requests();
  const cause = requests.attribute(new AbortController().signal);
  const sendEvent = (method: string, params = {}) =>
    requests.receive({ method, params: { requestId: 's', ...params } } as TabEvent);
  return {
    requests,
    cause,
    sendEvent,
    send: (payloadData = 'save') => sendEvent('Network.webSocketFrameSent', { response: { payloadData } }),
    answer: (payloadData = 'saved') => sendEvent('Network.webSocketFrameReceived', { response: { payloadData } }),
    msLeft: () => Math.max(requests.busyUntil(cause) - performance.now(), 0),
  };
}

it('an answer is awaited, and then briefly its next message', () => {
  const { cause, send, answer, msLeft } = inAnAction();

  send();
  expect([msLeft(), cause.messages.areUnanswered]).toEqual([500, true]);
  vi.advanceTimersByTime(50);
  answer();
  expect([msLeft(), cause.messages.areUnanswered]).toEqual([100, false]);
});

it('unsolicited messages are not awaited, and do not count as answers to later ones', () => {
  const { cause, send, answer, msLeft } = inAnAction();

  answer();
  expect(msLeft()).toBe(0);
  send();
  expect(cause.messages.areUnanswered).toBe(true);
});

it.each(['', '3', '{"type":"ping"}', '[null,"7","phoenix","heartbeat",{}]'])(
  'the heartbeat %j is neither message nor answer',
  (beat) => {
    const { cause, send, answer } = inAnAction();

    send(beat);
    expect(cause.messages.wereSent).toBe(false);
    send();
    answer(beat);
    expect(cause.messages.areUnanswered).toBe(true);
  },
);

it('a page that keeps sending messages does not prolong the wait', () => {
  const { send, answer, msLeft } = inAnAction();

  for (let i = 0; i < 10; i++) {
    send();
    answer();
    vi.advanceTimersByTime(50);
  }

  expect(msLeft()).toBe(0);
});

it('an acknowledgement needs no answer, while the message of a further input does', () => {
  const { cause, send, answer } = inAnAction();
  send();
  answer();

  send();
  expect(cause.messages.areUnanswered).toBe(false);
  cause.directUntil = Infinity;
  send();
  expect(cause.messages.areUnanswered).toBe(true);
});

it('the messages of a document that has gone are not awaited', () => {
  const { requests, sendEvent, send, msLeft } = inAnAction();
  send();

  sendEvent('Page.frameNavigated', { frame: {} });

  expect([msLeft(), requests.pushChannels.areOpen]).toEqual([0, false]);
});

it.each([
  ['Network.webSocketCreated', {}, 'Network.webSocketClosed'],
  ['Network.requestWillBeSent', { type: 'EventSource', request: { url: '/news' } }, 'Network.loadingFailed'],
  ['Network.requestWillBeSent', { type: 'XHR', request: { url: '/socket.io/?EIO=4' } }, 'Network.loadingFinished'],
  ['Network.responseReceived', { response: { mimeType: 'text/event-stream' } }, 'Network.loadingFinished'],
])('%s with %j opens a channel until %s', (opening, params, ending) => {
  const { requests, sendEvent } = inAnAction();

  sendEvent(opening, params);
  expect(requests.pushChannels.areOpen).toBe(true);
  sendEvent(ending);
  expect(requests.pushChannels.areOpen).toBe(false);
});

it('a request that only mentions a poll opens no channel', () => {
  const { requests, sendEvent } = inAnAction();

  sendEvent('Network.requestWillBeSent', { type: 'Fetch', request: { url: '/search?q=poll' } });

  expect(requests.pushChannels.areOpen).toBe(false);
});
