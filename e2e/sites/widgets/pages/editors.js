import 'prosemirror-view/style/prosemirror.css';
import 'quill/dist/quill.snow.css';
import { javascript } from '@codemirror/lang-javascript';
import { basicSetup, EditorView as CodeView } from 'codemirror';
import { exampleSetup } from 'prosemirror-example-setup';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import Quill from 'quill';

document.querySelector('main').innerHTML =
  '<div id="story"></div><div id="letter"><p>Old letter</p></div><div id="script"></div>';

const doc = schema.node('doc', null, schema.node('paragraph', null, schema.text('Old story')));
const story = new EditorView(document.getElementById('story'), {
  state: EditorState.create({ doc, plugins: exampleSetup({ schema, menuBar: false }) }),
  attributes: { 'aria-label': 'Story' },
  dispatchTransaction(transaction) {
    story.updateState(story.state.apply(transaction));
    if (transaction.docChanged)
      record('story', transaction.doc.textBetween(0, transaction.doc.content.size, '\n', '\n'));
  },
});

const letter = new Quill('#letter', { theme: 'snow' });
letter.root.ariaLabel = 'Letter';
letter.on('text-change', () => record('letter', letter.getText().trimEnd()));

new CodeView({
  parent: document.getElementById('script'),
  doc: '// Old script\n',
  extensions: [
    basicSetup,
    javascript(),
    CodeView.theme({ '&': { height: '200px' } }),
    CodeView.contentAttributes.of({ 'aria-label': 'Script' }),
    CodeView.updateListener.of((update) => update.docChanged && record('script', update.state.doc.toString())),
  ],
});
