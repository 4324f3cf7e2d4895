import { defineAction } from "./define.js";

export const fieldActions = [
  defineAction({
    name: "fill",
    description: "Replaces the text of a field, or sets a slider.",
    kind: "operate",
    schema: ({ typed }) => ({ text: typed }),
    shorthand: ["testid", "text"],
    element: "required",
    entersValue: "typed",
    sentence: { key: "fill", placeholders: ["label", "value"] },
  }),
  defineAction({
    name: "type",
    description: "Types key by key, into an element or wherever the focus is.",
    kind: "operate",
    schema: ({ typed }) => ({ text: typed }),
    shorthand: ["testid", "text"],
    element: "optional",
    entersValue: "typed",
    sentence: { key: "type", placeholders: ["label", "value"] },
  }),
  defineAction({
    name: "press",
    description: "Presses a key.",
    kind: "operate",
    schema: ({ z }) => ({ key: z.string().min(1).describe("A key such as Enter or Control+S.") }),
    shorthand: ["testid", "key"],
    element: "optional",
    sentence: { key: "press", placeholders: ["label", "value"] },
  }),
  defineAction({
    name: "select",
    description: "Chooses from a list.",
    kind: "operate",
    schema: ({ z, words }) => ({
      option: z
        .union([words, z.array(words).min(1)])
        .describe("The label of the option, or a list of labels."),
    }),
    shorthand: ["testid", "option"],
    element: "required",
    entersValue: "chosen",
    sentence: { key: "select", placeholders: ["label", "value"] },
  }),
  defineAction({
    name: "check",
    description: "Turns a checkbox or switch on.",
    kind: "operate",
    schema: () => ({}),
    shorthand: ["testid"],
    element: "required",
    entersValue: "state",
    sentence: { key: "check", placeholders: ["label"] },
  }),
  defineAction({
    name: "uncheck",
    description: "Turns a checkbox or switch off.",
    kind: "operate",
    schema: () => ({}),
    shorthand: ["testid"],
    element: "required",
    entersValue: "state",
    sentence: { key: "uncheck", placeholders: ["label"] },
  }),
  defineAction({
    name: "upload",
    description: "Chooses files, or drops them on a drop zone.",
    kind: "operate",
    schema: ({ z }) => ({
      file: z
        .union([z.string(), z.array(z.string()).min(1)])
        .describe("A path from the project folder, or a list of paths."),
    }),
    shorthand: ["testid", "file"],
    element: "required",
    sentence: { key: "upload", placeholders: ["label", "value"] },
  }),
];
