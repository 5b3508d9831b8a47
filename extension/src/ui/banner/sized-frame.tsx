import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Corner, Placement } from '../../protocol/banner-placement';

interface Props {
  class: string;
  corner: Corner;
  width: number;
  isHidden: boolean;
  place(placement: Placement): void;
  children: ComponentChildren;
}

/** Tells the content script the frame's corner and width, and the height that shows every `.part` in full. */
export function SizedFrame({ class: className, corner, width, isHidden, place, children }: Props) {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const parts = [...(card.current?.querySelectorAll('.part') ?? [])];
    const height = () => parts.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0);
    const report = () => place({ corner, width, isHidden, height: Math.ceil(height()) });
    const sizes = new ResizeObserver(report);
    for (const part of parts) sizes.observe(part);
    // Also report at once, since observers do not run while the frame is still hidden.
    report();
    return () => sizes.disconnect();
  });
  return (
    <main ref={card} class={className} aria-label="Baton">
      {children}
    </main>
  );
}
