import type { Frame, Page } from "playwright";
import { advice, closestWord } from "../../manifest/suggest.js";
import { fail } from "../../report/problem.js";
import { errorSummary } from "../browser/launch.js";
import { type ModelContext, provideModelContext } from "./model-context.js";

export interface PageTool {
  name: string;
  description: string;
  inputSchema?: object;
}

type WithTools = Document & { modelContext?: ModelContext };

export const pageToolsScript = `(${provideModelContext})()`;

/** The WebMCP tools of a page and its frames. Their words come from the app: they are data, and may hold secrets. */
export async function listPageTools(page: Page): Promise<PageTool[]> {
  return (await findTools(page)).map(({ tool }) => tool);
}

/** Gives the tool's result. The Failure that it may throw has no position: the step runner adds that. */
export async function callPageTool(page: Page, name: string, input: object = {}): Promise<unknown> {
  const all = await findTools(page);
  const { frame, tool } =
    all.find((each) => each.tool.name === name) ??
    notFound(
      name,
      all.map((each) => each.tool.name),
    );
  await checkInput(tool, input);
  const text = await frame.evaluate(execute, { name, input }).catch((cause) => {
    // By the specification, a tool that navigates its page has the result null.
    if (/context was destroyed|frame was detached/i.test(errorSummary(cause))) return null;
    fail("TOOL_FAILED", `The page's tool ${name} failed: ${errorSummary(cause)}`);
  });
  const result = parseResult(text);
  if (typeof result === "object" && result !== null && "isError" in result && result.isError) {
    fail("TOOL_FAILED", `The page's tool ${name} reports an error: ${text?.slice(0, 500)}`);
  }
  return result;
}

async function findTools(page: Page): Promise<{ frame: Frame; tool: PageTool }[]> {
  const inFrame = async (frame: Frame): Promise<{ frame: Frame; tool: PageTool }[]> => {
    const tools = await frame.evaluate(ownTools).catch(() => []);
    return tools.map((tool) => ({ frame, tool }));
  };
  // A lazy frame that has not begun to load has no document to ask.
  return (
    await Promise.all(
      page
        .frames()
        .filter((frame) => frame.url() !== "")
        .map(inFrame),
    )
  ).flat();
}

function notFound(name: string, names: string[]): never {
  const suggestion = closestWord(name, names);
  fail("TOOL_NOT_FOUND", `The page offers no WebMCP tool named "${name}". ${advice(suggestion, names)}`, {
    suggestion,
  });
}

/** Browsers leave this to the caller, and a tool may well write with half of its input. */
async function checkInput({ name, inputSchema }: PageTool, input: object): Promise<void> {
  const { Ajv2020 } = await import("ajv/dist/2020.js");
  const ajv = new Ajv2020({ strict: false, validateSchema: false, validateFormats: false, allErrors: true });
  let valid = true;
  try {
    valid = ajv.validate(inputSchema ?? {}, input);
  } catch {
    // A schema that cannot be compiled is the app's fault, and says nothing of the input.
  }
  if (!valid)
    fail(
      "TOOL_FAILED",
      `The page's tool ${name} was not called: ${ajv.errorsText(ajv.errors, { dataVar: "input" })}.`,
    );
}

function parseResult(text: string | null | undefined): unknown {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return text;
  }
}

/** Runs in the page. Early implementations give the schema as text. */
async function ownTools(): Promise<PageTool[]> {
  const tools = (await (document as WithTools).modelContext?.getTools()) ?? [];
  return tools
    .filter((tool) => (tool.window ?? window) === window)
    .map(({ name, description, inputSchema }) => ({
      name,
      description,
      ...(inputSchema && {
        inputSchema: typeof inputSchema === "string" ? JSON.parse(inputSchema) : inputSchema,
      }),
    }));
}

/** Runs in the page. An implementation that gives the schema as text takes the input as text. */
async function execute({ name, input }: { name: string; input: object }): Promise<string | null | undefined> {
  const context = (document as WithTools).modelContext;
  const tool = (await context?.getTools())?.find(
    (each) => each.name === name && (each.window ?? window) === window,
  );
  if (!context || !tool) throw new Error("the page has withdrawn it");
  return context.executeTool(tool, typeof tool.inputSchema === "string" ? JSON.stringify(input) : input);
}
