import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/components/button/button.js';
import '@shoelace-style/shoelace/dist/components/checkbox/checkbox.js';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/radio/radio.js';
import '@shoelace-style/shoelace/dist/components/radio-group/radio-group.js';
import '@shoelace-style/shoelace/dist/components/range/range.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/components/switch/switch.js';

const options =
  '<sl-option value="red">Red</sl-option><sl-option value="green">Green</sl-option><sl-option value="blue">Blue</sl-option>';
const main = document.querySelector('main');
main.innerHTML = `
  <sl-input name="nickname" label="Nickname"></sl-input>
  <sl-input name="password" label="Password" type="password" password-toggle></sl-input>
  <sl-select name="colour" label="Colour">${options}</sl-select>
  <sl-select name="palette" label="Palette" multiple value="red">${options}</sl-select>
  <sl-radio-group name="speed" label="Speed" value="slow"><sl-radio value="slow">Slow</sl-radio><sl-radio value="fast">Fast</sl-radio></sl-radio-group>
  <sl-range name="level" label="Level"></sl-range>
  <sl-checkbox name="terms">Terms</sl-checkbox>
  <sl-switch name="dark">Dark</sl-switch>
  <sl-button>Send</sl-button>`;
main.addEventListener('sl-change', ({ target }) => record(target.name, target.checked ?? target.value));
main.querySelector('sl-button').addEventListener('click', () => record('sent'));
