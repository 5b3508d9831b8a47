import '@xterm/xterm/css/xterm.css';
import { Terminal } from '@xterm/xterm';

document.querySelector('main').innerHTML = '<h1>Shell</h1><div id="terminal"></div>';

const terminal = new Terminal({ cols: 60, rows: 10 });
terminal.open(document.getElementById('terminal'));
terminal.write('$ ');

let line = '';
terminal.onData((data) => {
  if (data === '\r') {
    record('command', line);
    terminal.write(`\r\nran ${line.length} characters\r\n$ `);
    line = '';
  } else if (data === '\x7f') {
    line = line.slice(0, -1);
    terminal.write('\b \b');
  } else {
    line += data;
    terminal.write(data);
  }
});
