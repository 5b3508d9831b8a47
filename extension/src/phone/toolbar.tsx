import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Connection } from './connection';
import { VERBATIM } from './fields';
import { Icon } from './icons';
import type { RemotePage } from './remote-page';
import { editAtEnd } from './text-edits';

/** Back, reload, the keys that a phone's keyboard lacks, and Pause agents. */
export function Toolbar({ connection, paused }: { connection: Connection; paused: boolean }) {
  const { page } = connection;
  const [isTyping, setIsTyping] = useState(false);
  return (
    <div class="tools">
      {isTyping ? (
        <FreeTyping page={page} onClose={() => setIsTyping(false)} />
      ) : (
        <>
          <Tool name="Back" onClick={() => page.input({ type: 'back' })}>
            <Icon name="back" />
          </Tool>
          <Tool name="Reload" onClick={() => page.input({ type: 'reload' })}>
            <Icon name="reload" />
          </Tool>
          <Tool name="Tab" onClick={() => page.input({ type: 'key', key: 'Tab' })}>
            Tab
          </Tool>
          <Tool name="Escape" onClick={() => page.input({ type: 'key', key: 'Escape' })}>
            Esc
          </Tool>
          <Tool name="Keyboard" onClick={() => setIsTyping(true)}>
            <Icon name="keyboard" />
          </Tool>
          <Tool
            name={paused ? 'Resume agents' : 'Pause agents'}
            onClick={() => connection.send({ type: 'pause', paused: !paused })}
          >
            <Icon name={paused ? 'resume' : 'pause'} />
          </Tool>
        </>
      )}
    </div>
  );
}

export function Tool({ name, onClick, children }: { name: string; onClick(): void; children: ComponentChildren }) {
  // The focus stays in the field, so that the keyboard stays open.
  const keepFocus = (event: Event) => event.preventDefault();
  return (
    <button type="button" class="tool" aria-label={name} title={name} onMouseDown={keepFocus} onClick={onClick}>
      {children}
    </button>
  );
}

/** For a page that takes keys without a field, or whose field got no native input. */
function FreeTyping({ page, onClose }: { page: RemotePage; onClose(): void }) {
  const input = useRef<HTMLInputElement>(null);
  const typed = useRef('');
  useLayoutEffect(() => input.current?.focus(), []);

  const onInput = () => {
    const text = input.current?.value ?? '';
    page.input({ type: 'type', ...editAtEnd(typed.current, text) });
    typed.current = text;
  };
  const onKeyDown = ({ key, isComposing }: KeyboardEvent) => {
    if (key === 'Backspace' && typed.current === '') page.input({ type: 'key', key });
    if (key !== 'Enter' || isComposing || !input.current) return;
    page.input({ type: 'key', key });
    typed.current = '';
    input.current.value = '';
  };
  return (
    <>
      <input
        ref={input}
        type="text"
        aria-label="Type into the page"
        placeholder="Type into the page"
        autocomplete="off"
        {...VERBATIM}
        onInput={onInput}
        onKeyDown={onKeyDown}
      />
      <Tool name="Close the keyboard" onClick={onClose}>
        <Icon name="close" />
      </Tool>
    </>
  );
}
