import type { PageMessage } from '../../protocol/page-calls/recipes';
import type { Message } from '../../protocol/wire';
import { wasShown } from './messages';

/**
 * What happened since the page's messages were last read: the agent loaded an address, an input only led to another
 * document, an input sent a change and got another document, or anything else.
 */
export type MessageCause = 'navigate' | 'link' | 'submit' | 'input';

/** Follows a page's messages, to tell the answers to inputs from the warnings that every page of a site shows. */
export class ShownMessages {
  #shown?: PageMessage[];
  #answers: PageMessage[] = [];

  /** Returns the messages that are new. Two addresses, or two submissions, in a row may well give the same error. */
  update(now: PageMessage[], cause: MessageCause): Message[] {
    const isForgotten = (old: PageMessage) =>
      cause === 'navigate' || (cause === 'submit' && this.#answers.includes(old));
    const before = this.#shown?.filter((old) => !isForgotten(old)) ?? [];
    const fresh = now.filter((message) => !wasShown(message, before));
    const isAnswer = this.#shown !== undefined && (cause === 'submit' || cause === 'input');
    this.#answers = now.filter((message) =>
      fresh.includes(message) ? isAnswer : this.#answers.some(({ id }) => id === message.id),
    );
    this.#shown = now;
    return fresh.map(({ tone, text }) => ({ tone, text }));
  }

  unresolvedErrors(): string[] {
    return this.#answers.flatMap(({ tone, text }) => (tone === 'error' ? text : []));
  }
}
