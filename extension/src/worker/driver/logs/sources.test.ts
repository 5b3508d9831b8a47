import { describe, expect, it } from 'vitest';
import type { TabEvent } from '../cdp';
import { Sources } from './sources';

const [SHOP, PAY, ADS] = ['https://shop.example.com/', 'https://pay.example.com/', 'https://ads.example.org/'];

function sourcesWith(...frames: { id: string; parentId?: string; url: string; sessionId?: string }[]): Sources {
  const sources = new Sources();
  for (const { sessionId, ...frame } of [{ id: 'top', url: SHOP, sessionId: undefined }, ...frames]) {
    sources.receive({ method: 'Page.frameNavigated', params: { frame }, sessionId } as TabEvent);
  }
  return sources;
}

describe('the source of an entry', () => {
  it('includes every frame above it, and a blank frame counts as its parent', () => {
    const sources = sourcesWith(
      { id: 'ads', parentId: 'top', url: ADS, sessionId: 'a' },
      { id: 'blank', parentId: 'ads', url: 'about:blank', sessionId: 'a' },
      { id: 'shop', parentId: 'blank', url: SHOP, sessionId: 'b' },
    );
    expect(sources.ofFrame('shop')).toEqual({ top: SHOP, frames: [ADS, ADS, SHOP] });
  });

  it('is every frame that the process has had, unless the message names a document', () => {
    const sources = sourcesWith(
      { id: 'frame', parentId: 'top', url: PAY },
      { id: 'frame', parentId: 'top', url: `${SHOP}thanks` },
    );
    expect(sources.ofSession(undefined, `${SHOP}app.js`).frames).toContain(PAY);
    expect(sources.ofSession(undefined, SHOP).frames).toEqual([]);
  });

  it('is unknown for a frame or session that was never seen', () => {
    expect(sourcesWith().ofFrame('other').top).toBe('');
    expect(sourcesWith().ofSession('other').top).toBe('');
    expect(sourcesWith({ id: 'orphan', parentId: 'other', url: SHOP }).ofFrame('orphan').top).toBe('');
  });
});
