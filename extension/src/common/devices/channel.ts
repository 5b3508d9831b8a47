import { type Bytes, decodeJson, encodeJson, joinPair, splitPair } from './bytes';
import type { ChannelKeys } from './keys';
import { type Pipe, PipeClosed } from './pipe';

const NO_PAYLOAD = new Uint8Array();

/**
 * Encrypted messages over a pipe. Each end counts the messages, and the count is the AES-GCM nonce. So a message that
 * was altered, repeated, reordered or sent after a dropped one fails to decrypt, which closes the channel.
 */
export class Channel<Outgoing> {
  #sent = 0;
  #received = 0;
  #hasFailed = false;
  #sending: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly pipe: Pipe,
    private readonly keys: ChannelKeys,
  ) {}

  send(message: Outgoing, payload: Uint8Array = NO_PAYLOAD): void {
    const plain = joinPair(encodeJson(message), payload);
    const sealed = crypto.subtle.encrypt(parametersOf(this.#sent++), this.keys.sending, plain);
    this.#sending = this.#sending.then(async () => this.pipe.send(new Uint8Array(await sealed)));
  }

  /** Call this again only after it has resolved. The message is authentic, but its shape is not checked. */
  async receive(): Promise<{ message: unknown; payload: Bytes }> {
    // The pipe may still hold messages that follow the one that failed.
    if (this.#hasFailed) throw new PipeClosed('');
    try {
      const sealed = await this.pipe.receive();
      const plain = await crypto.subtle.decrypt(parametersOf(this.#received++), this.keys.receiving, sealed);
      const [json, payload] = splitPair(new Uint8Array(plain));
      return { message: decodeJson(json), payload };
    } catch (error) {
      this.#hasFailed = true;
      this.pipe.close();
      throw error;
    }
  }

  /** Closes the pipe after the messages that were sent so far. */
  async close(): Promise<void> {
    await this.#sending;
    this.pipe.close();
  }
}

function parametersOf(count: number): AesGcmParams {
  const iv = new Uint8Array(12);
  new DataView(iv.buffer).setBigUint64(4, BigInt(count));
  return { name: 'AES-GCM', iv };
}
