import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jpegSize } from './jpeg-size';

const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const word = (number) => [number >> 8, number & 0xff];
const segment = (marker, body) => [0xff, marker, ...word(body.length + 2), ...body];

test('the size is found behind other segments, whatever bytes those hold', () => {
  const side = fc.integer({ min: 1, max: 0xffff });
  const others = fc.array(fc.array(fc.constantFrom(0xff, 0xc0, 0), { maxLength: 300 }), { maxLength: 4 });
  const property = fc.property(side, side, others, (width, height, bodies) => {
    const frame = segment(0xc0, [8, ...word(height), ...word(width), 3]);
    const jpeg = [0xff, 0xd8, ...bodies.flatMap((body) => segment(0xe2, body)), ...frame];
    expect(jpegSize(base64(jpeg))).toEqual({ width, height });
  });
  fc.assert(property, { seed: 14 });
});

test('a header that is cut short has no size', () => {
  expect(jpegSize(base64([0xff, 0xd8, ...segment(0xdb, [1, 2, 3]), 0xff, 0xc0, 0]))).toBeUndefined();
});
