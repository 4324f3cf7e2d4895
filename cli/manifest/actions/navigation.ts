import { defineAction } from "./define.js";

export const navigationActions = [
  defineAction({
    name: "goto",
    description: "Opens an address.",
    kind: "navigate",
    schema: ({ words }) => ({ url: words.describe("The address, relative to app.url.") }),
    shorthand: ["url"],
    entersValue: "chosen",
    sentence: { key: "goto", placeholders: ["value"] },
  }),
];

export const windowActions = [
  defineAction({
    name: "switchTo",
    description: "Goes on in another window.",
    kind: "navigate",
    schema: ({ z }) => ({ window: z.enum(["popup", "main"]).describe("Either popup or main.") }),
    shorthand: ["window"],
    sentence: { key: "switchTo", placeholders: [] },
  }),
  defineAction({
    name: "callTool",
    description: "Calls a tool that the page offers through WebMCP.",
    kind: "operate",
    schema: ({ z, may }) => ({
      tool: z.string().describe("The tool's name, as `probe` lists it."),
      input: may(z.record(z.string(), z.unknown()), "The tool's arguments."),
    }),
    shorthand: ["tool"],
  }),
];
