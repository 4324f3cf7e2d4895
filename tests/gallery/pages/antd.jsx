import {
  Button,
  Checkbox,
  DatePicker,
  Dropdown,
  Form,
  Input,
  InputNumber,
  Radio,
  Select,
  Slider,
  Switch,
  Table,
  Tabs,
} from "antd";
import { createRoot } from "react-dom/client";

const options = (names) => names.map((name) => ({ value: name.toLowerCase(), label: name }));
const branches = Array.from({ length: 200 }, (_, index) => `Branch ${index + 1}`);
const teas = ["Sencha", "Rooibos"].map((name) => ({ key: name, name }));
const columns = [
  { title: "Tea", dataIndex: "name" },
  {
    title: "",
    render: (_, { name }) => (
      <Button size="small" onClick={() => report(`edit ${name}`)}>
        Edit
      </Button>
    ),
  },
];

createRoot(document.getElementById("app")).render(
  <>
    <Form
      layout="vertical"
      size="small"
      onValuesChange={(changed) =>
        report(Object.values(changed).map((each) => each?.format?.("YYYY-MM-DD") ?? each))
      }
    >
      <Form.Item label="Company" name="company">
        <Input allowClear className="text" />
      </Form.Item>
      <Form.Item label="Metric" name="metric" initialValue="accuracy">
        <Select className="select" options={options(["Accuracy", "Loss"])} />
      </Form.Item>
      <Form.Item label="Branch" name="branch">
        <Select className="long" options={options(branches)} />
      </Form.Item>
      <Form.Item label="Teams" name="teams" initialValue={["audit"]}>
        <Select className="several" mode="multiple" options={options(["Audit", "Sales", "Support"])} />
      </Form.Item>
      <Form.Item label="Due date" name="due">
        <DatePicker />
      </Form.Item>
      <Form.Item label="Seats" name="seats" initialValue={1}>
        <InputNumber />
      </Form.Item>
      <Form.Item label="Email alerts" name="alerts">
        <Switch />
      </Form.Item>
      <Form.Item label="Volume" name="volume" initialValue={30}>
        <Slider step={10} />
      </Form.Item>
    </Form>
    <div>
      <Checkbox onChange={(event) => report(event.target.checked)}>Paid</Checkbox>
      <Radio.Group
        optionType="button"
        defaultValue="monthly"
        options={options(["Monthly", "Yearly"])}
        onChange={(event) => report(event.target.value)}
      />
      <Tabs onChange={report} items={["General", "Billing"].map((label) => ({ key: label, label }))} />
      <Dropdown
        trigger={["click"]}
        menu={{
          items: ["Archive", "Duplicate"].map((label) => ({ key: label, label })),
          onClick: ({ key }) => report(key),
        }}
      >
        <Button>Actions</Button>
      </Dropdown>
      <Table size="small" pagination={false} dataSource={teas} columns={columns} />
    </div>
  </>,
);
