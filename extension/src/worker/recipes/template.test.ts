import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseLocator } from '../../common/locator';
import { fillLocator, fillUrl } from './template';

it('lets no input break out of its place in a URL or a locator', () => {
  const stays = (value: string) => {
    const inputs = [{ name: 'q', value }];
    expect([...new URL(fillUrl('https://example.com/s?q={q}', inputs)).searchParams]).toEqual([['q', value]]);
    expect(parseLocator(fillLocator('role=link[name="{q}"]', inputs))).toEqual({
      kind: 'role',
      role: 'link',
      name: value,
    });
  };
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...'a "\\]&#/{q}$é') }), stays), { seed: 5 });
});
