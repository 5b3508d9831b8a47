import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Gestures } from './gestures';
import { Zoom } from './zoom';

const PLAIN = { isDraggable: false, looksLikeSlider: false, scrollsX: false, scrollsY: true };

function stageWith(probe) {
  const inputs = [];
  const zoom = new Zoom();
  zoom.fit({ width: 400, height: 500 }, 1.25);
  const gestures = new Gestures({ input: (input) => inputs.push(input), hover: async () => probe }, zoom);
  const stroke = async (to, { restMs = 0 } = {}) => {
    gestures.down(1, { x: 200, y: 250 }, 0, 'page');
    gestures.move(1, to, restMs + 16);
    gestures.up(1);
    await new Promise((resolve) => setImmediate(resolve));
    return inputs.map(({ type }) => type).join();
  };
  return { inputs, zoom, gestures, stroke };
}

const [ACROSS, UP] = [
  { x: 300, y: 250 },
  { x: 200, y: 150 },
];
const DRAG = 'press,drag,release';

test.each([
  ['a finger that barely moves taps', PLAIN, { x: 203, y: 252 }, 'tap'],
  ['a swipe scrolls what can scroll', PLAIN, UP, 'scroll'],
  ['a swipe drags where nothing can scroll', PLAIN, ACROSS, DRAG],
  ['a swipe drags a handle', { ...PLAIN, isDraggable: true }, UP, DRAG],
  ['a swipe across drags what looks like a slider', { ...PLAIN, scrollsX: true, looksLikeSlider: true }, ACROSS, DRAG],
  ['a swipe up scrolls past what looks like a slider', { ...PLAIN, looksLikeSlider: true }, UP, 'scroll'],
  ['a swipe scrolls if the page does not say what is under it', undefined, ACROSS, 'scroll'],
])('%s', async (_, probe, to, expected) => {
  expect(await stageWith(probe).stroke(to)).toBe(expected);
});

test('a finger that rests first drags anything', async () => {
  expect(await stageWith(PLAIN).stroke(UP, { restMs: 500 })).toBe(DRAG);
});

test('a swipe moves a zoomed picture before it scrolls the page', async () => {
  const { zoom, stroke, inputs } = stageWith(PLAIN);
  zoom.pinch(2, { x: 200, y: 460 }, { x: 200, y: 460 });

  await stroke(UP);

  expect(zoom.place.value.y).toBe(-500);
  expect(inputs).toMatchObject([{ type: 'scroll', by: { y: 0.06 } }]);
});

test('whatever fingers do, the picture covers the stage, a pinch taps nothing and each press is released', async () => {
  const point = fc.record({ x: fc.nat(400), y: fc.nat(500) });
  const touch = fc.tuple(fc.constantFrom('down', 'move', 'move', 'up', 'cancel'), fc.nat(1), point);
  const property = fc.asyncProperty(fc.array(touch, { maxLength: 40 }), async (touches) => {
    const { inputs, zoom, gestures } = stageWith({ ...PLAIN, isDraggable: true });
    const down = new Set();
    for (const [type, finger, at] of [...touches, ['up', 0], ['up', 1]]) {
      if (down.has(finger) === (type === 'down')) continue;
      const [wasPinching, before] = [down.size === 2, inputs.filter((input) => input.type === 'tap').length];
      if (type === 'down') down.add(finger);
      else if (type !== 'move') down.delete(finger);
      gestures[type](finger, at, 0, 'page');
      await new Promise((resolve) => setImmediate(resolve));

      if (wasPinching) expect(inputs.filter((input) => input.type === 'tap')).toHaveLength(before);
      const { x, y, width, height } = zoom.place.value;
      expect(Math.max(x, y, 400 - x - width, 500 - y - height)).toBeLessThan(1e-6);
    }
    expect(inputs.map(({ type }) => type[0]).join('')).toMatch(/^(t|pd+r)*$/);
  });
  await fc.assert(property, { seed: 14, numRuns: 200 });
});
