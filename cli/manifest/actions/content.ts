import { defineAction } from "./define.js";

export const contentActions = [
  defineAction({
    name: "use",
    description: "Runs the steps of a flow.",
    kind: "include",
    schema: ({ z }) => ({ flow: z.string().describe("The name of a file in manifest/flows.") }),
    shorthand: ["flow"],
  }),
  defineAction({
    name: "note",
    description: "Adds a remark to the text.",
    kind: "remark",
    schema: ({ z, may, words }) => ({
      text: words.describe("The remark, in Markdown."),
      kind: may(z.enum(["note", "tip", "warning"]), "Default: note."),
    }),
    shorthand: ["text"],
  }),
  defineAction({
    name: "image",
    description: "Adds a picture that you supply.",
    kind: "illustration",
    schema: ({ words, picture }) => ({ file: words.describe("A path from the project folder."), ...picture }),
    shorthand: ["file"],
  }),
  defineAction({
    name: "screenshot",
    description: "Takes a picture.",
    kind: "capture",
    schema: ({ shot }) => shot,
    shorthand: ["name"],
  }),
];
