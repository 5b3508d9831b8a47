import { useMemo, useState } from 'preact/hooks';
import type { Requests, Screen, Views } from '../protocol/screens';
import { Channel } from './channel';
import { ignoreRepeatedPresses } from './single-press';

// The hook that connects an extension page to the worker: it receives the view and sends requests.

ignoreRepeatedPresses();

/** Makes a request, and resolves to whether it succeeded. A failure shows up as `error`. */
export type Ask<S extends Screen> = (request: Requests[S]) => Promise<boolean>;

export function useScreen<S extends Screen>(name?: string) {
  const [view, setView] = useState<Views[S]>();
  const [error, setError] = useState<string>();
  const [busy, setBusy] = useState(false);
  const channel = useMemo(() => new Channel<S>(setView, name), [name]);

  const ask: Ask<S> = async (request) => {
    setError(undefined);
    setBusy(true);
    try {
      await channel.ask(request);
      return true;
    } catch (failure) {
      setError(failure instanceof Error ? failure.message : String(failure));
      return false;
    } finally {
      setBusy(false);
    }
  };
  return { view, ask, error, busy };
}
