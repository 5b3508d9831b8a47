import '@xyflow/react/dist/style.css';
import { addEdge, ReactFlow, ReactFlowProvider, useEdgesState, useNodesState, useReactFlow } from '@xyflow/react';
import { mount } from '../mount.jsx';

/** A palette whose items are dropped on a canvas, where they can be moved and wired. */
function Editor() {
  const [nodes, setNodes, onNodesChange] = useNodesState([]);
  const [edges, setEdges, onEdgesChange] = useEdgesState([]);
  const { screenToFlowPosition } = useReactFlow();
  const place = (event) => {
    const id = event.dataTransfer.getData('text/plain');
    const position = screenToFlowPosition({ x: event.clientX, y: event.clientY });
    record('placed', `${id} ${position.x},${position.y}`);
    setNodes([...nodes, { id, position, data: { label: id } }]);
  };
  const wire = (connection) => {
    record('wired', `${connection.source} ${connection.target}`);
    setEdges(addEdge(connection, edges));
  };
  return (
    <>
      <ul style={{ position: 'fixed', left: 620, top: 0 }}>
        {['Trigger', 'Mail'].map((name) => (
          <li key={name} id={name} draggable onDragStart={(event) => event.dataTransfer.setData('text/plain', name)}>
            {name}
          </li>
        ))}
      </ul>
      <div style={{ position: 'fixed', left: 0, top: 0, width: 600, height: 450 }}>
        <ReactFlow
          {...{ nodes, edges, onNodesChange, onEdgesChange }}
          onConnect={wire}
          onDrop={place}
          onDragOver={(event) => event.preventDefault()}
          onNodeDragStop={(_, { position }) => record('moved', position)}
        />
      </div>
    </>
  );
}

mount(() => (
  <ReactFlowProvider>
    <Editor />
  </ReactFlowProvider>
));
