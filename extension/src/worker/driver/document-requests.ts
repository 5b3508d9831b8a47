type Guard = (tabId: number, url: string) => Promise<boolean>;

let guard: Guard | undefined;

/** From now on, an agent's tab requests a top document only if `mayRequest` agrees. */
export function guardDocumentRequests(mayRequest: Guard): void {
  guard = mayRequest;
}

export function documentRequestGuard(): Guard | undefined {
  return guard;
}
