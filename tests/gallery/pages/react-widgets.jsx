import { DndContext, PointerSensor, useSensor, useSensors } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable } from "@dnd-kit/sortable";
import { useState } from "react";
import DatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import { createRoot } from "react-dom/client";
import Select from "react-select";

const options = (names) => names.map((label) => ({ value: label, label }));

function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform } = useSortable({ id });
  const style = { padding: 10, margin: 4, background: "#eee", translate: `0 ${transform?.y ?? 0}px` };
  return (
    <div ref={setNodeRef} className={id} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

function Page() {
  const [day, setDay] = useState(null);
  const [cards, setCards] = useState(["Plan", "Build", "Ship"]);
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { delay: 250, tolerance: 5 } }),
  );
  const drop = ({ active, over }) => {
    const moved = arrayMove(cards, cards.indexOf(active.id), cards.indexOf(over.id));
    setCards(moved);
    report(moved);
  };
  return (
    <>
      <div>
        <div>Flavour</div>
        <Select
          className="select"
          defaultValue={{ value: "Mint", label: "Mint" }}
          options={options(["Mint", "Vanilla"])}
          onChange={({ value }) => report(value)}
        />
      </div>
      <div>
        <div>Toppings</div>
        <Select
          className="several"
          isMulti
          defaultValue={options(["Nuts"])}
          options={options(["Nuts", "Honey", "Berries"])}
          onChange={(all) => report(all.map(({ value }) => value))}
        />
      </div>
      <div>
        <div>Delivery day</div>
        <DatePicker
          className="day"
          selected={day}
          onChange={(date) => {
            setDay(date);
            report(date?.toISOString().slice(0, 10));
          }}
        />
      </div>
      <div>
        <DndContext sensors={sensors} onDragEnd={drop}>
          <SortableContext items={cards}>
            {cards.map((id) => (
              <Card key={id} id={id} />
            ))}
          </SortableContext>
        </DndContext>
      </div>
    </>
  );
}

createRoot(document.getElementById("app")).render(<Page />);
