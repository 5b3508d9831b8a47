import { expect, test } from 'vitest';
import { splitFieldId } from '../../protocol/device-messages';
import { placeFields } from './place-fields';

const box = (x, y, width, height) => ({ x, y, width, height });
const field = (id, ...place) => ({ id, box: box(...place) });
const frame = (index, x, y, { width = 200, height = 100, scale = 1 } = {}) => ({
  index,
  width,
  height,
  matrix: [scale, 0, 0, scale, x, y],
});
const documentOf = (documentId, parentDocumentId, survey) => {
  const { width, height } = survey.size ?? { width: 200, height: 100 };
  const defaults = { index: 0, size: { width, height }, viewport: box(0, 0, width, height), fields: [], frames: [] };
  return { documentId, parentDocumentId, value: { ...defaults, ...survey } };
};
const top = (survey) => documentOf('top', undefined, { size: { width: 400, height: 1000 }, ...survey });
const boxesOf = (documents) => placeFields(documents).map((each) => each.box);

test("a box is a share of the part of the page that is drawn, and an id names the field's document", () => {
  const [placed] = placeFields([top({ viewport: box(100, 0, 200, 500), fields: [field('7-0', 150, 50, 100, 25)] })]);

  expect(placed.box).toEqual(box(0.25, 0.1, 0.5, 0.05));
  expect(splitFieldId(placed.id)).toEqual(['top', '7-0']);
});

test('a field in nested frames moves and scales with them, and is cut where its frame ends', () => {
  const documents = [
    top({ frames: [frame(0, 0, 0), frame(1, 40, 100, { scale: 0.5 })] }),
    documentOf('outer', 'top', { index: 1, frames: [frame(0, 20, 40)] }),
    documentOf('inner', 'outer', { fields: [field('card', 20, 20, 400, 20)] }),
  ];

  expect(boxesOf(documents)).toEqual([box(0.15, 0.13, 0.2, 0.01)]);
});

test('the fields of a frame that is not visible are left out', () => {
  expect(boxesOf([top({}), documentOf('hidden', 'top', { fields: [field('trap', 0, 0, 50, 20)] })])).toEqual([]);
});

test('a frame in a shadow root is found by its size, and never guessed among several', () => {
  const child = documentOf('child', 'top', { index: -1, fields: [field('code', 0, 0, 40, 10)] });

  expect(boxesOf([top({ frames: [frame(-1, 0, 0, { width: 90 }), frame(-1, 40, 500)] }), child])).toEqual([
    box(0.1, 0.5, 0.1, 0.01),
  ]);
  expect(boxesOf([top({ frames: [frame(-1, 0, 0), frame(-1, 40, 500)] }), child])).toEqual([]);
});
