import { DndContext, PointerSensor, useSensor, useSensors } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import Sortable from 'sortablejs';
import { mount, useRecorded } from '../mount.jsx';

const ROW = { padding: 10, margin: 4, border: '1px solid', cursor: 'grab' };

/** SortableJS uses the browser's drag and drop, or with `forceFallback` its own on mouse events. */
function List({ name, items, ...options }) {
  const makeSortable = (list) => {
    const sortable = Sortable.create(list, {
      ...options,
      animation: 150,
      onEnd: () => record(name, sortable.toArray()),
    });
  };
  return (
    <ul ref={makeSortable}>
      {items.map((item) => (
        <li key={item} data-id={item} style={ROW}>
          {item}
        </li>
      ))}
    </ul>
  );
}

function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { ...ROW, transition, transform: transform ? `translateY(${transform.y}px)` : undefined };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

function Cards() {
  const [cards, setCards] = useRecorded('cards', ['Plan', 'Build', 'Ship']);
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint: { distance: 8 } }));
  const drop = ({ active, over }) =>
    over && setCards(arrayMove(cards, cards.indexOf(active.id), cards.indexOf(over.id)));
  return (
    <DndContext sensors={sensors} onDragEnd={drop}>
      <SortableContext items={cards}>
        {cards.map((id) => (
          <Card key={id} id={id} />
        ))}
      </SortableContext>
    </DndContext>
  );
}

mount(() => (
  <>
    <List name="trees" items={['Ash', 'Birch', 'Cedar']} />
    <List name="birds" items={['Dove', 'Egret', 'Finch']} forceFallback />
    <Cards />
  </>
));
