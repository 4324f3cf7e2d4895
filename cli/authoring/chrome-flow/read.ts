import { z } from "zod";
import { appOrigins, appUrl, urlOrigin } from "../../driver/app/index.js";
import { limits } from "../../manifest/limits.js";
import type { Project } from "../../manifest/project.js";
import { cleanText, positionIn, readText } from "../../manifest/yaml/text-file.js";
import type { Code } from "../../report/codes.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";

const timeout = z.number().positive().optional();
const inPage = { timeout, target: z.string().optional(), frame: z.array(z.number().int().min(0)).optional() };
const selectors = z.array(z.union([z.string(), z.array(z.string()).min(1)])).min(1);
const onElement = { ...inPage, selectors };

/** The steps of `UserFlow` in @puppeteer/replay, which is what Chrome's Recorder exports as JSON. */
const flowStep = z.discriminatedUnion("type", [
  z.object({ type: z.literal("navigate"), ...inPage, url: z.string() }),
  z.object({
    type: z.enum(["click", "doubleClick"]),
    ...onElement,
    offsetX: z.number().optional(),
    offsetY: z.number().optional(),
    button: z.enum(["primary", "auxiliary", "secondary", "back", "forward"]).optional(),
  }),
  z.object({ type: z.literal("hover"), ...onElement }),
  z.object({
    type: z.literal("change"),
    ...onElement,
    value: z.union([z.string(), z.number().transform(String)]),
  }),
  z.object({ type: z.enum(["keyDown", "keyUp"]), ...inPage, key: z.string().min(1) }),
  z.object({
    type: z.literal("scroll"),
    ...inPage,
    selectors: selectors.optional(),
    x: z.number().optional(),
    y: z.number().optional(),
  }),
  z.object({
    type: z.literal("waitForElement"),
    ...onElement,
    operator: z.enum([">=", "==", "<="]).optional(),
    count: z.number().int().min(0).optional(),
    visible: z.boolean().optional(),
  }),
  z.object({ type: z.literal("close"), ...inPage }),
  z.object({ type: z.enum(["setViewport", "emulateNetworkConditions"]) }),
]);
const flowFile = z.object({
  title: z.string().optional(),
  timeout,
  steps: z.array(z.looseObject({ type: z.string() })),
});
const TYPES = flowStep.options.flatMap(({ shape: { type } }) =>
  "options" in type ? type.options : [type.value],
);

/** `number` counts the steps of the file from 1. */
export type FlowStep = z.infer<typeof flowStep> & { number: number };

export interface Flow {
  file: string;
  title?: string;
  timeout?: number;
  /** The first page, as a chapter's `start`. */
  start?: string;
  /** Those after the first page has opened. The address of a `navigate` is one that `goto` takes. */
  steps: FlowStep[];
}

const HOW_TO_EXPORT = "In Chrome's Recorder, export the recording as JSON.";

/** Reads the whole flow, and refuses it before anything is done in the app. No message quotes a typed value. */
export function readFlow(project: Project, cwd: string, file: string): Flow {
  const refuse = (code: Code, reason: string, place = {}): never =>
    fail(code, reason, { file, ...place, next: [command("record", "--help")] });
  const text = cleanText(readText(cwd, file));
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (thrown) {
    const offset = Number(/position (\d+)/.exec((thrown as Error).message)?.[1] ?? 0);
    const { line, column } = positionIn(file, text, offset);
    refuse("FLOW_INVALID", `${file} is not JSON. ${HOW_TO_EXPORT}`, { line, column });
  }
  const flow = flowFile.safeParse(data).data;
  if (!flow)
    return refuse("FLOW_INVALID", `${file} has no list of \`steps\`, each with a \`type\`. ${HOW_TO_EXPORT}`);
  if (flow.steps.length > limits.steps)
    refuse("LIMIT_EXCEEDED", `${file} has ${flow.steps.length} steps, and the limit is ${limits.steps}.`);
  const all = flow.steps.map((given, index): FlowStep => {
    const name = `Step ${index + 1} of ${file}`;
    const { data: step, error } = flowStep.safeParse(given);
    if (!TYPES.some((type) => type === given.type))
      refuse(
        "FLOW_UNSUPPORTED",
        `${name} is a ${JSON.stringify(given.type.slice(0, 40))} step, which a chapter cannot do. Remove it, and convert the flow again.`,
      );
    if (!step)
      return refuse(
        "FLOW_INVALID",
        `${name} lacks a valid \`${String(error.issues[0]?.path[0])}\`. ${HOW_TO_EXPORT}`,
      );
    if ("button" in step && /back|forward/.test(step.button ?? ""))
      refuse(
        "FLOW_UNSUPPORTED",
        `${name} presses the mouse's ${step.button} button, which a chapter cannot do. Put a navigate step in its place.`,
      );
    return { ...step, number: index + 1 };
  });
  const acting = all.filter(
    (step) =>
      !/^(setViewport|emulateNetworkConditions)$/.test(step.type) &&
      !(step.type === "navigate" && /^(chrome|edge|about):/.test(step.url)),
  );
  const [first] = acting;
  const recordedAt = first?.type === "navigate" && URL.canParse(first.url) ? urlOrigin(first.url) : undefined;
  const steps = acting.map((step) => {
    if (step.type !== "navigate") return step;
    const url = toAppAddress(project, step.url, recordedAt);
    const message = `Step ${step.number} of ${file} opens an address outside the app. Remove it, or list its origin in \`app.origins\`.`;
    return { ...step, url: url ?? refuse("FLOW_UNSUPPORTED", message) };
  });
  const start = steps[0]?.type === "navigate" ? steps[0].url : undefined;
  if (start !== undefined) steps.shift();
  if (steps.length === 0)
    refuse("FLOW_INVALID", `${file} has no step after its first page opens, so there is nothing to convert.`);
  // Chrome names a recording after its date, unless the user gave it a name.
  const title = /^Recording \d/.test(flow.title ?? "") ? undefined : flow.title;
  const isFrontPage = start !== undefined && (start === "/" || appUrl(project).endsWith(start));
  return { file, title, timeout: flow.timeout, start: isFrontPage ? undefined : start, steps };
}

/** The flow may have been recorded on another copy of the app. It is replayed on the project's, and nowhere else. */
function toAppAddress(project: Project, written: string, recordedAt?: string): string | undefined {
  if (!URL.canParse(written) || !/^(https?|file):/.test(written)) return undefined;
  const { protocol, pathname, search, hash } = new URL(written);
  const [own, ...others] = appOrigins(project);
  const origin = urlOrigin(written);
  if (origin !== own && others.includes(origin)) return written;
  // As a relative address, a path that begins with two slashes names another host.
  if ((origin !== own && origin !== recordedAt) || pathname.startsWith("//")) return undefined;
  return (protocol === "file:" ? pathname.slice(pathname.lastIndexOf("/") + 1) : pathname) + search + hash;
}
