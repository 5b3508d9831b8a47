import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A screen without a live page. It looks like the relay's own link pages. */
export function Card({ heading, children }: { heading: ComponentChildren; children: ComponentChildren }) {
  const title = useRef<HTMLHeadingElement>(null);
  // The button that led here is gone, so a screen reader needs another place to go on from.
  useLayoutEffect(() => title.current?.focus(), []);
  return (
    <main>
      <header>
        <span class="brand">
          <img src="/assets/baton.svg" alt="" width="24" height="24" />
          Baton
        </span>
      </header>
      <h1 ref={title} tabIndex={-1}>
        {heading}
      </h1>
      {children}
    </main>
  );
}

export function Alert({ text }: { text: string | undefined }) {
  const paragraph = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (text) paragraph.current?.scrollIntoView({ block: 'nearest' });
  }, [text]);
  return (
    <p ref={paragraph} class="alert" role="alert">
      {text}
    </p>
  );
}
