import 'codemirror5/lib/codemirror.css';
import 'codemirror5/addon/edit/closebrackets.js';
import 'codemirror5/mode/javascript/javascript.js';
import { javascript } from '@codemirror/lang-javascript';
import ace from 'ace-builds';
import 'ace-builds/src-noconflict/mode-javascript.js';
import { basicSetup, EditorView } from 'codemirror';
import CodeMirror from 'codemirror5';
import { addSaveButton, source } from '../source.js';

document.querySelector('main').innerHTML =
  '<div id="five"></div><div id="six"></div><div id="ace" style="height: 150px"></div>';

const five = CodeMirror(document.getElementById('five'), {
  value: source,
  mode: 'javascript',
  lineNumbers: true,
  autoCloseBrackets: true,
  screenReaderLabel: 'Five',
});
five.setSize(null, 150);
addSaveButton('five', () => five.getValue());

const six = new EditorView({
  parent: document.getElementById('six'),
  doc: source,
  extensions: [
    basicSetup,
    javascript(),
    EditorView.theme({ '&': { height: '150px' } }),
    EditorView.contentAttributes.of({ 'aria-label': 'Six' }),
  ],
});
addSaveButton('six', () => six.state.doc.toString());

const editor = ace.edit('ace', { value: source, useWorker: false, textInputAriaLabel: 'Ace' });
editor.session.setMode('ace/mode/javascript');
addSaveButton('ace', () => editor.getValue());
