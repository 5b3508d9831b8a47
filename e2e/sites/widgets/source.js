const asked = Number(new URLSearchParams(location.search).get('lines') ?? 1);

/** The text that a code editor starts with: as many lines as `?lines=` asks for, most of them indented. */
export const source = Array.from({ length: asked }, (_, i) => {
  const line = i + 1;
  return [`function step${line}() {`, `  const text = "line  ${line}";`, `\treturn [text, ${line}];`, '}'][i % 4];
}).join('\n');

/** Adds a button, "Save NAME", that records an editor's true text under its name. */
export function addSaveButton(name, textOf) {
  const button = Object.assign(document.createElement('button'), { textContent: `Save ${name}` });
  button.onclick = () => record(name, textOf());
  document.querySelector('main').append(button);
}
