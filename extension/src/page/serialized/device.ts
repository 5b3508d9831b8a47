// Functions that reach the script of a page that is held from a device. Each is sent as text, and is self-contained.

import type { DeviceApi } from '../../protocol/page-calls/device';

/** Returns nothing if the script is not in the document. */
export function callDeviceScript(name: keyof DeviceApi, args: unknown[]): { value: unknown } | undefined {
  const api = globalThis.batonDevice;
  return api && { value: Reflect.apply(api[name], api, args) };
}
