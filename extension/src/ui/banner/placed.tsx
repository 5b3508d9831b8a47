import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Corner, Placement } from '../../protocol/banner-placement';

interface Props {
  class: string;
  corner: Corner;
  width: number;
  place(placement: Placement): void;
  children: ComponentChildren;
}

/** Tells the host where the frame belongs, and how tall it must be for every `.part` to show whole. */
export function Placed({ class: className, corner, width, place, children }: Props) {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const parts = [...(card.current?.querySelectorAll('.part') ?? [])];
    const height = () => parts.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0);
    const report = () => place({ corner, width, height: Math.ceil(height()) });
    const sizes = new ResizeObserver(report);
    for (const part of parts) sizes.observe(part);
    // A frame that is still unseen is not drawn, and so its observers are not run.
    report();
    return () => sizes.disconnect();
  });
  return (
    <main ref={card} class={className} aria-label="Baton">
      {children}
    </main>
  );
}
