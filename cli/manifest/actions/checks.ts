import { defineAction } from "./define.js";

export const checkActions = [
  defineAction({
    name: "waitFor",
    description: "Waits for an element to come or go.",
    kind: "check",
    schema: ({ z, may }) => ({ state: may(z.enum(["visible", "hidden", "detached"]), "Default: visible.") }),
    shorthand: ["testid", "state"],
    element: "required",
  }),
  defineAction({
    name: "wait",
    description: "Lets page time pass.",
    kind: "support",
    schema: ({ may, milliseconds }) => ({ ms: may(milliseconds, "Milliseconds. Default: 500.") }),
    shorthand: ["ms"],
  }),
  defineAction({
    name: "expect",
    description:
      "Checks that an element is visible, or has a text, value or count; or checks the URL, the clipboard or a native dialog.",
    kind: "check",
    schema: ({ z, may, words }) => ({
      text: may(words, "A part of the element's text."),
      value: may(words, "The value of the field."),
      count: may(z.number().int().min(0), "How many elements match."),
      url: may(words, "The page's address. Needs no element."),
      clipboard: may(words, "A part of the text on the clipboard. Needs no element."),
      dialogText: may(words, "A part of what the last action's native dialog said. Needs no element."),
    }),
    shorthand: ["testid", "text"],
    element: "optional",
  }),
  defineAction({
    name: "remember",
    description: "Reads an element's text or value, for later steps to use as ${var:NAME}.",
    kind: "check",
    schema: ({ z, may, words }) => ({
      as: z.string().describe("The NAME."),
      pattern: may(words, "A regular expression that picks a part: its first group, or its whole match."),
    }),
    shorthand: ["testid", "as"],
    element: "required",
  }),
];
