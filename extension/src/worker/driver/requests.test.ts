import { expect, it } from 'vitest';
import type { TabEvent } from './cdp';
import { Requests } from './requests';

let nextId = 0;

function start(requests: Requests, url: string, postData?: string): () => void {
  const requestId = String(nextId++);
  const request = { method: postData ? 'POST' : 'GET', url, postData };
  requests.receive({
    method: 'Network.requestWillBeSent',
    params: { requestId, loaderId: 'l', type: 'Fetch', request },
  } as TabEvent);
  return () => requests.receive({ method: 'Network.loadingFinished', params: { requestId } } as TabEvent);
}

const forAnAction = () => new AbortController().signal;

it('an action waits for its own request until it ends, and not for an earlier one', () => {
  const requests = new Requests();
  start(requests, '/earlier');
  const cause = requests.attribute(forAnAction());
  const finish = start(requests, '/own');

  expect(requests.busyUntil(cause)).toBe(Infinity);
  finish();
  expect(requests.busyUntil(cause)).toBe(0);
});

it('a repeated long poll is not attributed to the action', () => {
  const requests = new Requests();
  const finish = start(requests, '/changes?since=abc');
  const cause = requests.attribute(forAnAction());
  finish();
  start(requests, '/changes?since=xyz');

  expect(cause.methods).toEqual([]);
});

it('a polled URL is attributed to the action only while its input is being handled', () => {
  const requests = new Requests();
  for (const time of [1, 2]) start(requests, `/status?at=${time}`)();
  const cause = requests.attribute(forAnAction());

  start(requests, '/status?at=3');
  expect(cause.methods).toEqual([]);
  cause.directUntil = Infinity;
  start(requests, '/status?at=4');
  expect(cause.methods).toEqual(['GET']);
});

it('a polled list is attributed to the action when it is requested just after a write', () => {
  const requests = new Requests();
  for (const time of [1, 2]) start(requests, `/files?at=${time}`)();
  const cause = requests.attribute(forAnAction());
  const params = { requestId: String(nextId), response: { url: '/rename', headers: {} } };
  start(requests, '/rename', 'to=b');

  requests.receive({ method: 'Network.responseReceived', params } as TabEvent);
  start(requests, '/files?at=3');

  expect(cause.methods).toEqual(['POST', 'GET']);
});

it('different queries to one endpoint do not count as polling', () => {
  const requests = new Requests();
  const cause = requests.attribute(forAnAction());

  for (const query of ['me', 'cart', 'offers', 'orders']) start(requests, '/graphql', `{${query}}`)();

  expect(cause.methods).toHaveLength(4);
});

it('paths that differ in a number do not count as polling', () => {
  const requests = new Requests();
  for (const item of [1, 2, 3]) start(requests, `/item/${item}`)();
  const cause = requests.attribute(forAnAction());

  for (const item of [4, 5, 6, 7]) start(requests, `/item/${item}`)();

  expect(cause.methods).toHaveLength(4);
});

const REPORT = 'https://example.com/report';

function answer(requests: Requests, headers: Record<string, string>): void {
  start(requests, REPORT);
  const params = { requestId: String(nextId - 1), response: { url: REPORT, headers } };
  requests.receive({ method: 'Network.responseReceived', params } as TabEvent);
}

it('each body of known length is waited for until it has arrived, read or not', () => {
  const requests = new Requests();
  const cause = requests.attribute(forAnAction());
  answer(requests, { 'Content-Length': '9' });
  answer(requests, { 'content-length': '9' });

  cause.recordArrival(REPORT);
  expect(requests.busyUntil(cause)).toBe(Infinity);
  cause.recordArrival(REPORT);
  expect(requests.busyUntil(cause)).toBeLessThan(Infinity);
  expect(requests.isReceiving(cause)).toBe(false);
});

it('a body of unknown length is not awaited to its end, but is reported as still arriving', () => {
  const requests = new Requests();
  const cause = requests.attribute(forAnAction());
  answer(requests, {});

  expect(requests.busyUntil(cause)).toBeLessThan(Infinity);
  expect(requests.isReceiving(cause)).toBe(true);
});
