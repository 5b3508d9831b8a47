import { Stored } from '../state/stored';

const MAX_DOCUMENTS = 200;

/** An error page on which Chrome asks the person for a name and password, or warns them of a certificate. */
export type Interstitial = 'login' | 'certificate';

/** Chrome tells why a document failed only once, and perhaps while no debugger is attached. */
const documents = new Stored<{ documentId: string; kind: Interstitial }[]>('session', 'interstitials', []);

export function interstitialFor(error: string): Interstitial | undefined {
  if (/ERR_INVALID_AUTH_CREDENTIALS/.test(error)) return 'login';
  return /ERR_CERT(IFICATE)?_/.test(error) ? 'certificate' : undefined;
}

export function recordInterstitial(details: { frameId: number; documentId: string; error: string }): void {
  const kind = details.frameId === 0 && interstitialFor(details.error);
  if (kind) documents.set([...documents.value.slice(-MAX_DOCUMENTS), { documentId: details.documentId, kind }]);
}

export function interstitialIn(documentId: string): Interstitial | undefined {
  return documents.value.find((each) => each.documentId === documentId)?.kind;
}
