import { render } from 'preact';
import { Banner } from './banner';

// Entry point of the banner's frame. The content script posts the banner's key and a private port for replies. The
// worker sends no content without the key.
addEventListener('message', ({ data, ports: [host], source }) => {
  if (source === parent && host && typeof data === 'string') {
    render(<Banner key={data} bannerKey={data} place={(placement) => host.postMessage(placement)} />, document.body);
  }
});
