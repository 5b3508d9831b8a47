import { expect, it } from 'vitest';
import type { Command } from '../../protocol/wire';
import { refuseMask, refuseMaskInFile } from './refuse-mask';

const pageId = 'p1';
const commandsWith = (text: string): Command[] => [
  {
    type: 'fill',
    pageId,
    submit: false,
    fields: [
      { ref: 'e1', values: ['a'] },
      { ref: 'e2', values: ['b', text] },
    ],
  },
  { type: 'handle_dialog', pageId, accept: true, promptText: text },
  { type: 'navigate', pageId, url: `https://example.com/?a=${encodeURIComponent(text)}` },
  { type: 'open', identityId: 'i1', url: `https://example.com/${text}` },
  { type: 'prepare', identityId: 'i1', url: `https://example.com/${text}` },
  { type: 'download', pageId, sink: '', url: `/${text}` },
  { type: 'upload', pageId, ref: 'e1', name: text, mediaType: '', source: '' },
  { type: 'upload_files', pageId, ref: 'e1', files: [{ name: text, mediaType: '', source: '' }] },
];

it('refuses the mask on every route to a site, and lets single bullets pass', async () => {
  for (const command of commandsWith('the •••• of')) expect(() => refuseMask(command), command.type).toThrow('••••');
  for (const command of commandsWith('• a • b')) expect(() => refuseMask(command), command.type).not.toThrow();
  await expect(refuseMaskInFile(new Blob(['a,••••']))).rejects.toThrow('••••');
  await expect(refuseMaskInFile(new Blob(['\0••••']))).resolves.toBeUndefined();
});
