import { Checkbox, DropdownMenu, Select, Slider, Switch } from "radix-ui";
import { createRoot } from "react-dom/client";

const popup = { background: "#fff", border: "1px solid #888", padding: 6 };

createRoot(document.getElementById("app")).render(
  <>
    <div>
      <label htmlFor="fruit">Fruit </label>
      <Select.Root defaultValue="Apple" onValueChange={report}>
        <Select.Trigger id="fruit">
          <Select.Value />
          <Select.Icon />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content style={popup}>
            <Select.Viewport>
              {["Apple", "Mango"].map((name) => (
                <Select.Item key={name} value={name}>
                  <Select.ItemText>{name}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
    </div>
    <div>
      <label htmlFor="alerts">Email alerts </label>
      <Switch.Root id="alerts" onCheckedChange={report} style={{ width: 40, height: 22 }}>
        <Switch.Thumb />
      </Switch.Root>
    </div>
    <div>
      <Checkbox.Root id="paid" onCheckedChange={report} style={{ width: 22, height: 22 }}>
        <Checkbox.Indicator>✓</Checkbox.Indicator>
      </Checkbox.Root>
      <label htmlFor="paid"> Paid</label>
    </div>
    <div>
      <span>Volume</span>
      <Slider.Root
        className="slider"
        defaultValue={[30]}
        step={10}
        onValueChange={report}
        style={{ position: "relative", display: "flex", alignItems: "center", height: 20 }}
      >
        <Slider.Track style={{ flexGrow: 1, height: 4, background: "#888" }} />
        <Slider.Thumb style={{ display: "block", width: 18, height: 18, background: "#333" }} />
      </Slider.Root>
    </div>
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>Actions</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content style={popup}>
          {["Archive", "Duplicate"].map((name) => (
            <DropdownMenu.Item key={name} onSelect={() => report(name)}>
              {name}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  </>,
);
