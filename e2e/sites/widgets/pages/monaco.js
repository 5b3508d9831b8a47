import * as monaco from 'monaco-editor/editor.js';
import 'monaco-editor/features/register.all.js';
import 'monaco-editor/languages/definitions/javascript/register.js';
import { addSaveButton, source } from '../source.js';

const options = new URLSearchParams(location.search);
// Monaco's own loader makes this global. A bundled Monaco has none.
if (options.has('global')) globalThis.monaco = monaco;
// Nothing here needs an answer from a worker.
globalThis.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob())) };

document.querySelector('main').innerHTML = '<div id="monaco-box" style="height: 300px"></div>';

const editor = monaco.editor.create(document.getElementById('monaco-box'), {
  value: options.has('crlf') ? source.replaceAll('\n', '\r\n') : source,
  ...(options.has('wrap') && { wordWrap: 'wordWrapColumn', wordWrapColumn: 12 }),
  language: 'javascript',
  ariaLabel: 'Monaco',
  // Older versions take their input in a text area.
  editContext: !options.has('textarea'),
});
addSaveButton('monaco', () => editor.getValue());
