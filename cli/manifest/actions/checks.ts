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
    description: "Checks that an element is visible, or has a text, value or count; or checks the URL.",
    kind: "check",
    schema: ({ z, may, words }) => ({
      text: may(words, "A part of the element's text."),
      value: may(words, "The value of the field."),
      count: may(z.number().int().min(0), "How many elements match."),
      url: may(words, "The page's address. Needs no element."),
    }),
    shorthand: ["testid", "text"],
    element: "optional",
  }),
];
