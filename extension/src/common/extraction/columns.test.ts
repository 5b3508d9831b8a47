import { expect, test } from 'vitest';
import { mergeColumns, namesOf } from './columns';

const columns = (keys: string) => [...keys].map((key) => ({ key, name: key }));

test('a new column goes after its neighbour, but not among those already delivered', () => {
  const [fresh, continued] = [columns('ac'), columns('ac')];
  mergeColumns(fresh, columns('abc'));
  mergeColumns(continued, columns('abc'), 2);
  expect([fresh, continued]).toEqual([columns('abc'), columns('acb')]);
});

test('every column gets a name of its own', () => {
  expect(namesOf(['a', '', 'a'].map((name) => ({ key: '', name })))).toEqual(['a', 'Column 2', 'a 2']);
});
