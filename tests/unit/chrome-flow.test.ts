import { expect, test } from "vitest";
import { readFlow } from "../../cli/authoring/chrome-flow/read.js";
import { projectForUrl } from "../../cli/manifest/load.js";
import { project } from "../support/project.js";

const open = { type: "navigate", url: "https://staging.example/shop?page=2#top" };
const click = { type: "click", selectors: [["#save"]], offsetX: 1, offsetY: 1 };
const flow = (...steps) => JSON.stringify({ title: "Buy", steps });

async function read(text) {
  await using made = await project({ "flow.json": text });
  return readFlow(projectForUrl("http://127.0.0.1:1", made.root), made.root, "flow.json");
}

test("a flow's addresses are moved to the project's app", async () => {
  const steps = [
    { type: "setViewport" },
    { type: "navigate", url: "chrome://new-tab-page/" },
    open,
    click,
    open,
  ];
  expect(await read(`\ufeff${flow(...steps)}\r\n`)).toMatchObject({
    title: "Buy",
    start: "/shop?page=2#top",
    steps: [{ type: "click", number: 4 }, { url: "/shop?page=2#top" }],
  });
});

test.each([
  ["FLOW_INVALID", "is not JSON", '{ "value": hunter2 }'],
  ["FLOW_INVALID", "is not JSON", ""],
  ["FLOW_INVALID", "no list of `steps`", "[]"],
  ["FLOW_INVALID", "nothing to convert", flow(open)],
  [
    "FLOW_INVALID",
    "Step 2 of flow.json lacks a valid `selectors`",
    flow(open, { type: "change", value: "hunter2" }),
  ],
  [
    "FLOW_UNSUPPORTED",
    'Step 2 of flow.json is a "waitForExpression"',
    flow(open, { type: "waitForExpression" }),
  ],
  ["FLOW_UNSUPPORTED", "back button", flow(open, { ...click, button: "back" })],
  ["FLOW_UNSUPPORTED", "outside the app", flow(open, { type: "navigate", url: "https://other.example/" })],
  ["FLOW_UNSUPPORTED", "outside the app", flow({ type: "navigate", url: "javascript:void 0" }, click)],
  [
    "FLOW_UNSUPPORTED",
    "outside the app",
    flow({ type: "navigate", url: "https://a.example//other.example/" }, click),
  ],
  ["LIMIT_EXCEEDED", "1001 steps", flow(...Array(1001).fill(click))],
])("%s: %s", async (code, message, text) => {
  const { problems } = await read(text).catch((thrown) => thrown);
  expect(problems).toMatchObject([{ code, message: expect.stringContaining(message) }]);
  expect(JSON.stringify(problems)).not.toContain("hunter2");
});
