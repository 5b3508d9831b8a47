// The encrypted messages between a device and the extension. A position is a share of the picture's width and height,
// so it means the same at any zoom of either end.

import * as v from 'valibot';
import type { Box } from './page-calls/reading';
import type { Answer, PopupView, SiteAnswer, StepView } from './screens';

/** How often a device pings. The relay closes a pipe that is idle for a minute. */
export const PING_INTERVAL_MS = 15_000;
/** The total size of the files that a device may give to one file input. */
export const MAX_UPLOAD_BYTES = 30 * 1024 * 1024;

const Share = v.pipe(v.number(), v.finite());
const At = v.object({ x: Share, y: Share });
export type At = v.InferOutput<typeof At>;

const Pixels = v.pipe(v.number(), v.integer(), v.minValue(100), v.maxValue(2560));
const Size = v.object({ width: Pixels, height: Pixels, density: v.pipe(v.number(), v.minValue(1), v.maxValue(2)) });
export type Size = v.InferOutput<typeof Size>;

const FileHead = v.object({ name: v.string(), mediaType: v.string(), size: v.number() });
export type FileHead = v.InferOutput<typeof FileHead>;

/**
 * A part of a textarea's text: `length` UTF-16 units, with `tail` more after them. It counts from the end, so that it
 * stays right when the page inserts text at the caret, such as a list's next bullet.
 */
const TextRange = v.object({ tail: v.number(), length: v.number() });
export type TextRange = v.InferOutput<typeof TextRange>;

const message = <const Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  v.object({ type: v.literal(type), ...entries });

/** What the person does to the page. Inputs are applied in order, and a device never sends one twice. */
const PageInput = v.variant('type', [
  /** A finger has touched the picture. The extension answers with `probed`. */
  message('hover', { at: At }),
  /** A tap on a text field may be lost without harm, since typing gives that field the focus too. */
  message('tap', { at: At, isOnField: v.optional(v.boolean()) }),
  message('press', { at: At }),
  message('drag', { at: At }),
  message('release', { at: At }),
  message('scroll', { at: At, by: At }),
  /** A key that was pressed in a field is not sent to the page if that field is gone. */
  message('key', {
    key: v.picklist(['Enter', 'Tab', 'Escape', 'Backspace', 'ArrowUp', 'ArrowDown']),
    fieldId: v.optional(v.string()),
  }),
  message('focus', { fieldId: v.string() }),
  /** Deletes `erase` characters at the end of a field, and types there. Without a field, it types at the focus. */
  message('type', { fieldId: v.optional(v.string()), erase: v.pipe(v.number(), v.maxValue(10_000)), text: v.string() }),
  message('replace', { fieldId: v.string(), text: v.string() }),
  /** These two are for a textarea, whose text may be too long to replace at each key. */
  message('select', { fieldId: v.string(), range: TextRange }),
  message('splice', { fieldId: v.string(), range: TextRange, text: v.string() }),
  /** Sets a select, by the indexes of its options, or a date, time or colour. */
  message('choose', { fieldId: v.string(), values: v.array(v.string()) }),
  /** Gives the bytes of the earlier `file_part` messages to a field, or else to the open file chooser. */
  message('files', { fieldId: v.optional(v.string()), files: v.array(FileHead) }),
  message('back', {}),
  message('reload', {}),
]);
export type PageInput = v.InferOutput<typeof PageInput>;

/** Whether an input is part of what the person was asked to do, as opposed to looking around. */
export function isEdit({ type }: PageInput): boolean {
  return ['tap', 'release', 'key', 'type', 'replace', 'splice', 'choose', 'files'].includes(type);
}

export const FromDevice = v.variant('type', [
  message('register', {
    name: v.string(),
    credentialId: v.string(),
    clientDataJSON: v.string(),
    attestationObject: v.string(),
  }),
  message('ping', {}),
  /** The room that the device has for the page. Pictures start after the first of these. */
  message('size', { size: Size }),
  /** Acknowledges one `picture` message. */
  message('received', {}),
  /** `number` rises with each input of a session. */
  message('input', { number: v.number(), input: PageInput }),
  /** Acknowledges the notice `input_failed`. The extension drops every input between the failed one and this. */
  message('failure_seen', {}),
  /** The payload holds the bytes. Each part gets a `pong`, since a ping would wait behind the whole file. */
  message('file_part', { isFirst: v.boolean() }),
  message('answer_prompt', { promptId: v.string(), accept: v.boolean(), values: v.array(v.string()) }),
  message('show_tab', { tabId: v.number() }),
  message('close_tab', { tabId: v.number() }),
  /** Puts another tab in front of the page on the computer. */
  message('hide_on_computer', {}),
  /** Takes the handoff from the computer or another device. */
  message('take', {}),
  /**
   * Sent again on each new channel, until the status shows the outcome. Done counts only if the input numbered
   * `afterEdit` has reached the page. Otherwise the extension answers with the notice `done_withheld`.
   * `ticked` is the box "Let this recipe run unattended", as the device showed it.
   */
  message('finish', {
    answer: v.picklist(['done', 'decline']),
    note: v.string(),
    ticked: v.optional(v.boolean()),
    afterEdit: v.number(),
  }),
  message('answer_consent', { answer: v.picklist(['once', 'always', 'deny']) }),
  message('change_answer', { change: v.picklist(['revoke', 'undo_refusal']), agentId: v.string(), site: v.string() }),
  message('revoke_unattended', { key: v.string() }),
  message('pause', { paused: v.boolean() }),
]);
export type FromDevice = v.InferOutput<typeof FromDevice>;

export type ToDevice =
  /** What a new passkey needs. The user handle is the secret by which the device later recognises this extension. */
  | { type: 'invited'; userHandle: string; browserName: string }
  | { type: 'added' | 'not_added' }
  /** Lets the device resume without its passkey. */
  | { type: 'session'; id: string; secret: string }
  | { type: 'pong' }
  | { type: 'status'; status: Status }
  /** The payload is a JPEG, or a part of one. A first part discards any unfinished picture. */
  | { type: 'picture'; isFirst: boolean; isLast: boolean }
  /** The fields as they are after the input numbered `applied`. */
  | { type: 'fields'; fields: Field[]; applied: number }
  | { type: 'probed'; number: number; probe: Probe }
  | { type: 'notice'; notice: Notice };

/** Something that the page asked for and cannot have from a device, or an input that could not be applied. */
export type Notice = 'passkey' | 'camera' | 'permission' | 'print' | 'copy' | 'input_failed' | 'done_withheld';

/** How a device's request ended. `gone` means that it ended without this device's answer. */
export type Outcome = 'done' | 'decline' | Answer | 'gone';

export type Status = { browserName: string; paused: boolean } & (
  | ({ screen: 'page'; step?: StepView; pageLost: boolean; page: PageStatus | undefined } & Request)
  | ({ screen: 'elsewhere'; place: 'computer' | 'device' | 'nowhere' | 'queued' } & Request)
  | ({ screen: 'consent'; isPrivate?: boolean } & Request)
  | ({ screen: 'ended'; outcome: Outcome } & Request)
  /** An older extension sends none of these fields. */
  | {
      screen: 'browser';
      allSites?: boolean;
      answers?: (SiteAnswer & { agent: string })[];
      unattendedGrants?: PopupView['unattendedGrants'];
    }
  | { screen: 'removed' }
);

export interface Request {
  agent: string;
  site: string;
  reason?: string;
}

export interface PageStatus {
  /** The origin of the top document, as Chrome reports it. Empty for a blank page. */
  origin: string;
  isLoading: boolean;
  /** Why the page cannot be shown. */
  obstacle?: 'not_a_site' | 'certificate' | 'crashed' | 'no_debugger';
  /** Whether the tab is the front tab of its window on the computer. */
  isInFront: boolean;
  /** The handoff's page and its pop-ups. */
  tabs: { tabId: number; isShown: boolean; canClose: boolean }[];
  prompt?: Prompt;
}

/** What Chrome would ask in a window of its own, which no picture shows. */
export type Prompt = { id: string; origin: string } & (
  | { kind: 'alert' | 'confirm' | 'prompt' | 'leave'; message: string; defaultText: string }
  | { kind: 'login' }
  | { kind: 'files'; accept: string; capture?: string; multiple: boolean }
);

/** What is under the pointer, by which a device tells a drag from a scroll. */
export interface Probe {
  isDraggable: boolean;
  /** A small, positioned element in a much wider one. */
  looksLikeSlider: boolean;
  scrollsX: boolean;
  scrollsY: boolean;
}

export function splitFieldId(id: string): [documentId: string, fieldId: string] {
  const [documentId = '', fieldId = ''] = id.split(' ');
  return [documentId, fieldId];
}

export interface Field {
  /** The id of the field's document, a space, and the field's id there. */
  id: string;
  box: Box;
  /** An input's type, `textarea`, `select`, or `editor` for an editable region. */
  type: string;
  label: string;
  /** Attributes that a device copies to its own input, such as `inputmode` and `autocomplete`. */
  attributes: Record<string, string>;
  /** Missing for an editor, and for a password field that is not empty. */
  value?: string;
  /** For a textarea that has the focus. */
  selection?: TextRange;
  options?: { index: number; label: string; group?: string; disabled: boolean; selected: boolean }[];
  isFocused: boolean;
}
