import { expect, test } from 'vitest';
import { ShownMessages } from './shown-messages';

const error = { tone: 'error', text: 'That name is taken' };
const at = (id) => [{ id, ...error }];

function openedWith(messages) {
  const shown = new ShownMessages();
  shown.update(messages, 'navigate');
  return shown;
}

test('each submission that gets the same error has it as new', () => {
  const shown = openedWith([]);

  expect(shown.update(at('a:1'), 'submit')).toEqual([error]);
  expect(shown.update(at('a:1'), 'input')).toEqual([]);
  expect(shown.update(at('b:1'), 'submit')).toEqual([error]);
});

test('a warning that the page had from the start is no answer to a submission', () => {
  const shown = openedWith(at('a:1'));

  expect(shown.update(at('b:1'), 'submit')).toEqual([]);
  expect(shown.unresolvedErrors()).toEqual([]);
});

test('an error that a linked page shows too is a warning of the whole site', () => {
  const shown = openedWith([]);
  shown.update(at('a:1'), 'submit');

  expect(shown.update(at('b:1'), 'link')).toEqual([]);
  expect(shown.update(at('c:1'), 'submit')).toEqual([]);
});

test('an error is unresolved for as long as it stays', () => {
  const shown = openedWith([]);
  shown.update(at('a:1'), 'input');
  shown.update(at('a:1'), 'input');
  expect(shown.unresolvedErrors()).toEqual([error.text]);

  shown.update([], 'input');
  expect(shown.unresolvedErrors()).toEqual([]);
});
