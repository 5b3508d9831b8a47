import type { PairingLink } from '../../common/pairing-link';
import { VERSION } from '../../protocol/wire';
import type { Pairing } from '../state/pairing';
import { RelaySocket } from './socket';

/** Exchanges a pairing link's code for credentials. Rejects with a message for the person. */
export function redeem({ relayUrl, code }: PairingLink): Promise<Pairing> {
  const { version } = chrome.runtime.getManifest();
  return new Promise((resolve, reject) => {
    const socket = new RelaySocket(relayUrl, () => ({ type: 'pair', protocol: VERSION, version, code }), {
      onFrame(frame) {
        if (frame.type === 'paired') {
          resolve({ relayUrl, browserId: frame.browserId, browserName: frame.browserName, secret: frame.secret });
        } else if (frame.type === 'refused') {
          reject(new Error(frame.message));
        }
        socket.close();
      },
      onClose: () => reject(new Error(`No relay answers at ${relayUrl}. Start it with "baton serve", then try again.`)),
    });
  });
}
