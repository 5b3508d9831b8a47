import type { ComponentChildren } from 'preact';

// Components that the extension's pages share.

export function Button(props: {
  kind?: 'primary' | 'quiet';
  label?: string;
  onClick(): unknown;
  children: ComponentChildren;
}) {
  return (
    <button type="button" class={props.kind} aria-description={props.label} onClick={props.onClick}>
      {props.children}
    </button>
  );
}

export function Brand() {
  return (
    <span class="brand">
      <img src="icons/baton.svg" alt="" /> Baton
    </span>
  );
}

export function ErrorMessage({ text }: { text: string | undefined }) {
  return text ? (
    <p class="notice problem" role="alert">
      {text}
    </p>
  ) : null;
}

/** The agent's text, set apart so that it cannot be mistaken for Baton's or the site's. */
export function Reason({ text }: { text: string | undefined }) {
  return text ? (
    <figure class="reason">
      <figcaption>The agent says</figcaption>
      <blockquote dir="auto">{text}</blockquote>
    </figure>
  ) : null;
}

/** A full page that shows the result of pairing or of a consent request. */
export function Outcome({ heading, text }: { heading: string; text: string }) {
  return (
    <main class="card stack" aria-live="polite">
      <Brand />
      <h1>{heading}</h1>
      <p>{text}</p>
      <p class="muted">You can close this tab.</p>
    </main>
  );
}
