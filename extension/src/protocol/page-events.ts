// The events by which a page's own world tells the engine what the extension's isolated world cannot see.

/** Sent by the engine to a code editor's root. */
export const EDITOR_TEXT_REQUEST = 'baton-editor-text-request';
/** The answer, with the editor's text as its detail. */
export const EDITOR_TEXT = 'baton-editor-text';
/** Sent to an element that has a listener for clicks, with its tag name as the detail. The engine cancels it. */
export const HAS_LISTENER = 'baton-has-listener';
/** Sent by the engine to a code editor's root. Its detail is the JSON of a span to select, or of null to only ask. */
export const EDITOR_SELECTION_REQUEST = 'baton-editor-selection-request';
/** The answer, with the JSON of the selected span as its detail. */
export const EDITOR_SELECTION = 'baton-editor-selection';
