/**
 * Whether the relay runs this browser. Only the relay's own copy of the extension has the `proxy` permission, so no
 * frame, file or stored value can make a person's own browser a managed one.
 */
export function isManaged(): boolean {
  return 'proxy' in chrome;
}
