import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef } from 'react';
import { mount } from '../mount.jsx';

// A list of ?rows=N items without roles or indexes. Three in a row are identical, and their heights vary.
const count = Number(new URLSearchParams(location.search).get('rows'));

mount(function Page() {
  const pane = useRef(null);
  const list = useVirtualizer({
    count,
    estimateSize: () => 30,
    getScrollElement: () => pane.current,
    indexAttribute: 'data-n',
  });
  return (
    <div ref={pane} id="pane" style={{ height: 400, overflow: 'auto' }}>
      <div style={{ position: 'relative', height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            ref={list.measureElement}
            data-n={index}
            style={{ position: 'absolute', transform: `translateY(${start}px)`, height: 24 + (index % 5) * 5 }}
          >
            <b className="name">Item {Math.floor(index / 3)}</b> <span className="state">open</span>
          </div>
        ))}
      </div>
    </div>
  );
});
