import { Stored } from './stored';

export interface Pairing {
  /** The relay's address as this browser reaches it, without a trailing slash. */
  relayUrl: string;
  browserId: string;
  browserName: string;
  secret: string;
  /** Set in a managed browser whose window nobody can see. */
  hasNoScreen?: boolean;
}

export const pairing = new Stored<Pairing | undefined>('local', 'pairing', undefined);
