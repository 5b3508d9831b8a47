import { render } from 'preact';
import { Banner } from './banner';

// The host's greeting brings the key and a private line back to it. Without the key the worker shows nothing.
addEventListener('message', ({ data, ports: [host], source }) => {
  if (source === parent && host && typeof data === 'string') {
    render(<Banner key={data} bannerKey={data} place={(placement) => host.postMessage(placement)} />, document.body);
  }
});
