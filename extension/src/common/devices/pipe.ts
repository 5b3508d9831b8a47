import type { Bytes } from './bytes';

/** One end of the relay's pipe between a device and the extension: messages of bytes, in order. */
export interface Pipe {
  send(message: Bytes): void;
  /** Rejects with `PipeClosed` once the pipe has closed and every message that arrived has been read. */
  receive(): Promise<Bytes>;
  close(): void;
}

export class PipeClosed extends Error {
  /** @param reason the relay's reason, or empty */
  constructor(readonly reason: string) {
    super(`The pipe has closed. ${reason}`);
  }
}

/** Resolves once the WebSocket is open, or has failed; `receive` then reports the failure. */
export function openPipe(url: string, signal: AbortSignal): Promise<Pipe> {
  const socket = new WebSocket(url.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  const queue = new TransformStream<Bytes | PipeClosed, Bytes | PipeClosed>();
  const [writer, reader] = [queue.writable.getWriter(), queue.readable.getReader()];
  let closed: PipeClosed | undefined;

  return new Promise((resolve) => {
    const end = (reason: string) => {
      void writer.write(new PipeClosed(reason));
      resolve(pipe);
    };
    const pipe: Pipe = {
      send(message) {
        if (socket.readyState === WebSocket.OPEN) socket.send(message);
      },
      async receive() {
        const next = closed ?? (await reader.read()).value;
        if (next instanceof Uint8Array) return next;
        closed = next;
        throw closed;
      },
      // A socket on a dead network would take minutes to report that it has closed.
      close() {
        socket.close();
        end('');
      },
    };
    socket.onopen = () => resolve(pipe);
    // An empty message only keeps the relay from closing an idle pipe.
    socket.onmessage = ({ data }) => data.byteLength > 0 && writer.write(new Uint8Array(data));
    socket.onclose = ({ reason }) => end(reason);
    if (signal.aborted) pipe.close();
    signal.addEventListener('abort', pipe.close);
  });
}
