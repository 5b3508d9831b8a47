import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef } from 'react';
import { mount } from '../mount.jsx';

mount(function Page() {
  const pane = useRef(null);
  const rows = useVirtualizer({ count: 10_000, estimateSize: () => 32, getScrollElement: () => pane.current });
  return (
    <section ref={pane} aria-label="Orders" style={{ height: 320, overflow: 'auto' }}>
      <table style={{ display: 'block', position: 'relative', height: rows.getTotalSize() }}>
        <tbody>
          {rows.getVirtualItems().map(({ index, start }) => (
            <tr key={index} style={{ position: 'absolute', top: start, height: 32 }}>
              <td>Order {index + 1}</td>
              <td>
                <button type="button" onClick={() => record('opened', index + 1)}>
                  Open {index + 1}
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
});
