import * as v from 'valibot';

/** A JSON file that the relay has put in this extension's folder. Undefined if there is none. */
export async function readRelayFile<T>(path: string, schema: v.GenericSchema<T>): Promise<T | undefined> {
  const response = await fetch(chrome.runtime.getURL(path)).catch(() => undefined);
  return response && v.parse(schema, await response.json());
}
