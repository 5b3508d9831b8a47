import fc from 'fast-check';
import { expect, it } from 'vitest';
import cases from '../../../../shared-protocol/cases/templates.json';
import { parseLocator } from '../../common/locator';
import { fillLocator, fillText, fillTyped, fillUrl } from './template';

it.each(cases)('fills the $kind $template as the relay does', ({ kind, template, q, filled }) => {
  const fill = { text: fillText, url: fillUrl, locator: fillLocator }[kind];
  expect(fill(template, [{ name: 'q', value: q }])).toBe(filled);
});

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

it('types a line break once if both the step and the value have it', () => {
  const inputs = [{ name: 'line', value: '\na\r\nb\n' }];
  expect(fillTyped('{line}\n', inputs)).toBe('\na\nb\n');
  expect(fillTyped('\n{line}', inputs)).toBe('\na\nb\n');
});
