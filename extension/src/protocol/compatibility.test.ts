import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'valibot';
import { describe, expect, test } from 'vitest';
import { FromExtension, FromRelay, OLDEST_VERSION } from './wire';

interface Frames {
  from_relay: { type: string; protocol?: number }[];
  from_extension: unknown[];
}

const root = new URL('../../../compatibility/', import.meta.url);
const releases = readdirSync(root, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

// Parsing drops unknown fields, so a frame that comes back whole has lost none.
describe.each(releases)('the frames of release %s', (release) => {
  const frames: Frames = JSON.parse(readFileSync(new URL(`${release}/wire.json`, root), 'utf8'));

  test('from the relay pass validation with every field', () => {
    expect(frames.from_relay.map((frame) => parse(FromRelay, frame))).toMatchObject(frames.from_relay);
  });

  test('from the extension still fit the types that the extension sends', () => {
    expect(frames.from_extension.map((frame) => parse(FromExtension, frame))).toMatchObject(frames.from_extension);
  });

  test('have a protocol version that the extension accepts', () => {
    expect(frames.from_relay.find(({ type }) => type === 'welcome')?.protocol).toBeGreaterThanOrEqual(OLDEST_VERSION);
  });
});
