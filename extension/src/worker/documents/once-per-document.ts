const MAX_DOCUMENTS = 500;

/** Runs a script at most once for each document. After a failure, the next request runs it again. */
export class OncePerDocument {
  readonly #started = new Map<string, Promise<unknown>>();

  run(documentId: string, inject: () => Promise<unknown>): Promise<unknown> {
    const known = this.#started.get(documentId);
    if (known) return known;
    if (this.#started.size >= MAX_DOCUMENTS) this.#started.clear();
    const started = inject();
    this.#started.set(documentId, started);
    started.catch(() => this.forget(documentId));
    return started;
  }

  forget(documentId: string): void {
    this.#started.delete(documentId);
  }
}
