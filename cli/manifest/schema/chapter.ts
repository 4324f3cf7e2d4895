import { z } from "zod";
import { media } from "./media.js";
import { step } from "./step.js";
import { may, mock, requestPattern, words } from "./values.js";

const status = z.number().int().min(100).max(599);
const write = z.strictObject({
  request: requestPattern,
  count: may(z.number().int().min(0), "Exactly how many the chapter sends."),
  status: may(
    z.union([status, z.array(status)]),
    "What the app must answer, such as an error that is shown on purpose.",
  ),
});
export const writes = z.union([z.literal("none"), z.array(write)]);
export type Writes = z.infer<typeof writes>;

const given = z.strictObject({
  request: z.string().describe("A method and a path, such as `POST /api/items`."),
  json: may(z.unknown(), "The body, as JSON."),
  form: may(z.record(z.string(), z.string()), "The body, as the fields of a form."),
  headers: may(z.record(z.string(), z.string()), "Further headers."),
  status: may(z.union([status, z.array(status)]), "The answers that count as success. Default: 2xx."),
});
export type Given = z.infer<typeof given>;

const steps = z.array(step).min(1).describe("What the reader does, and the pictures, in order.");

export const chapterFile = z
  .strictObject({
    id: may(z.string(), "Must agree with the file name, NN-<id>.yaml."),
    order: may(z.number().int().min(0), "Must agree with the number in the file name."),
    title: words.describe("The chapter's heading: text, or a map by locale."),
    section: may(words, "The heading that groups this chapter in the contents."),
    intro: may(words, "Markdown before the steps. [text](chapter:ID) links to a chapter."),
    start: may(words, "The first page, relative to app.url."),
    role: may(z.string(), "Who is signed in: one of the manual's roles."),
    needs: may(z.array(z.string()), "Ids of earlier chapters whose data this one relies on."),
    variants: may(
      z.array(z.string()).min(1),
      "The editions that hold this chapter; `default` is the one without a variant. Default: all.",
    ),
    alone: may(z.boolean(), "Never runs beside another chapter: for writes that HTTP does not show."),
    given: may(z.array(given).min(1), "Requests that set up data before the steps, as the chapter's role."),
    writes: may(writes, "The only writes that may reach the app, or `none`."),
    readOnly: may(
      z.boolean(),
      "Drops every write, socket message and GET that acts, and lets the page go on.",
    ),
    state: may(z.array(requestPattern), "Requests to read before and after, for the evidence card."),
    mocks: may(z.array(mock), "Requests that are answered without the app."),
    ...media,
    steps: may(steps, "What the reader does, and the pictures, in order. A chapter of prose alone has none."),
    outcome: may(words, "Markdown after the steps: what the reader has achieved."),
  })
  .meta({ title: "manualwright chapter" });
export type ChapterFile = z.infer<typeof chapterFile>;

export const flowFile = z.union([steps, z.strictObject({ steps })]);
export type FlowFile = z.infer<typeof flowFile>;
