import { z } from "zod";
import { listPageTools } from "../../driver/index.js";
import { toListing } from "../../driver/targets/index.js";
import { target } from "../../manifest/schema/target.js";
import { localTarget } from "../../manifest/targets.js";
import type { ElementInfo } from "../../record/record.js";
import { type Box, fail, type Problem } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { performBatch, planBatch } from "./batch.js";
import { withRef } from "./changes.js";
import { requireGate } from "./gates.js";
import {
  currentLiveSession,
  type LiveSession,
  newWarnings,
  openLiveSession,
  type Start,
} from "./live-session.js";
import { describeElements, describeLocation, describeScreen, literal } from "./screen-text.js";
import { type Call, givenSteps, tool } from "./tool.js";
import type { Workspace } from "./workspace.js";

const LONGEST_TEXT = 20_000;

export function suggestScreenCalls({ options }: Workspace): string[] {
  return options.gates.includes("act")
    ? ["act", "look {detail:true}"]
    : ["look {detail:true}", "probe {url}"];
}

const probeInput = z.strictObject({
  url: z.string().optional().describe("A path or address in the app to begin at."),
  locale: z.string().optional(),
  variant: z.string().optional(),
  role: z
    .string()
    .optional()
    .describe("Sign in as this role. Needs the act gate, unless a person signed in by hand."),
  chapter: z.string().optional().describe("Replay this chapter first. Needs the act gate."),
  step: z.number().int().min(0).optional().describe("Replay only so many steps of the chapter."),
  after: givenSteps.optional().describe("Steps to take from there, as for act. Needs the act gate."),
  restart: z.boolean().optional().describe("Begin again in a fresh window, even at the same place."),
  all: z.boolean().optional().describe("For programs: add result.elements, with every target and box."),
});

export const probe = tool({
  name: "probe",
  description:
    "Shows a screen in brief: where it is, then each heading, message and control with its ref. With no arguments it is the present screen. With a place, it begins there in a fresh window and forgets the steps taken.",
  readOnly: (open) => !open.includes("act"),
  input: probeInput,
  async call({ all = false, ...place }, call) {
    const { live, problems } = await goTo(place, call);
    const { session, refs } = live;
    const [screen, offered] = [
      await session.inspect({ detail: "listing" }),
      await listPageTools(session.state.pages.current.page),
    ];
    live.shown = screen;
    const tools = disclose(offered, session.secrets, "data") as typeof offered;
    const lines = describeScreen(screen, refs);
    if (tools.length > 0) lines.push(`page tools: ${tools.map(({ name }) => literal(name)).join(" | ")}`);
    const listing = all ? toListing(screen, { all }) : undefined;
    const result = {
      url: screen.url,
      scene: lines,
      ...(tools.length > 0 && { tools }),
      ...(listing && {
        ...listing,
        elements: listing.elements.map((element) => withRef(element, refs)),
        tools,
      }),
    };
    return {
      result,
      problems: [...problems, ...newWarnings(live)],
      lines,
      next: suggestScreenCalls(call.workspace),
    };
  },
});

async function goTo(
  { after = [], restart, ...start }: Start & Pick<z.infer<typeof probeInput>, "after" | "restart">,
  { workspace, signal }: Call,
): Promise<{ live: LiveSession; problems: Problem[] }> {
  if (after.length > 0) requireGate("act", workspace.options.gates, "`after`");
  const openingCall = JSON.stringify([start, after]);
  const present = Object.keys(start).length + after.length === 0;
  // A chapter is replayed each time, as the client is likely to have edited it.
  const again = start.chapter === undefined && workspace.live?.openingCall === openingCall;
  if (!restart && (present || again)) return { live: await currentLiveSession(workspace), problems: [] };
  const batch = planBatch(workspace, (await workspace.open()).project, after);
  const live = await openLiveSession(workspace, start);
  const { problems } = await performBatch(live, batch, signal);
  if (problems.length === 0) live.openingCall = openingCall;
  return { live, problems };
}

export const look = tool({
  name: "look",
  description:
    "Shows a part of the present screen, or more of it: the targets that a chapter would use, or the text.",
  readOnly: () => true,
  input: z.strictObject({
    within: z
      .union([z.number().int(), z.looseObject({})])
      .optional()
      .describe("A ref or a target: only what lies inside it."),
    find: z.string().optional().describe("Only elements with these words in their label, role or test id."),
    detail: z.boolean().optional().describe("Every element, with its target."),
    text: z.boolean().optional().describe("The text that a reader sees, instead of the elements."),
  }),
  async call({ within, find, detail, text }, { workspace }) {
    const live = await currentLiveSession(workspace);
    const { session, refs } = live;
    const screen = await session.inspect({ detail: "listing" });
    const part = within === undefined ? undefined : await findContainer(live, within);
    const next = suggestScreenCalls(workspace);
    if (text) {
      const whole = await session.text(part?.target);
      const more = whole.length > LONGEST_TEXT ? ["The text goes on. Ask for a part with `within`."] : [];
      return {
        lines: [describeLocation(screen), JSON.stringify(whole.slice(0, LONGEST_TEXT)), ...more],
        next,
      };
    }
    if (!part && find === undefined) live.shown = screen;
    if (!part && find === undefined && !detail) return { lines: describeScreen(screen, refs), next };
    const words = (find ?? "").toLowerCase().split(/\s+/);
    const matches = ({ label, role, testid }: ElementInfo) =>
      words.every((word) => `${label} ${role} ${testid ?? ""}`.toLowerCase().includes(word));
    const elements = screen.elements.filter((seen) => matches(seen) && (!part || holds(part.box, seen.box)));
    return {
      lines: [
        describeLocation(screen),
        ...(elements.length > 0 ? describeElements(elements, refs) : ["Nothing matches."]),
      ],
      next,
    };
  },
});

async function findContainer(
  { session, refs, edition }: LiveSession,
  within: number | object,
): Promise<ElementInfo> {
  const given = target.safeParse(typeof within === "number" ? refs.targetFor(within) : within);
  if (!given.success)
    fail("CALL_INVALID", `\`within\` is not a ref or a target.\n${z.prettifyError(given.error)}`);
  const [part, ...twins] = await session.find(localTarget(given.data, edition));
  if (!part) fail("TARGET_NOT_FOUND", "Nothing on the screen matches `within`.");
  if (twins.length > 0)
    fail("TARGET_AMBIGUOUS", "Several elements match `within`.", { candidates: [part, ...twins] });
  return part;
}

function holds(outer: Box, { x, y, width, height }: Box): boolean {
  const [across, down] = [x + width / 2 - outer.x, y + height / 2 - outer.y];
  const fits = width <= outer.width + 1 && height <= outer.height + 1;
  return fits && across >= 0 && across <= outer.width && down >= 0 && down <= outer.height;
}

export const screenshot = tool({
  name: "screenshot",
  description: "A picture of the present screen, with its secrets redacted.",
  gate: "screenshots",
  readOnly: () => true,
  input: z.strictObject({}),
  async call(_input, { workspace }) {
    const { session } = await currentLiveSession(workspace);
    const screen = await session.inspect({ detail: "listing" });
    const taken = await session.picture();
    if (!taken)
      fail(
        "PICTURE_WITHHELD",
        "The screen could not be pictured with its secrets hidden, so there is no picture.",
      );
    const { default: sharp } = await import("sharp");
    // One pixel to a CSS pixel, so that the picture agrees with the boxes and costs a model less.
    const png = await sharp(taken).resize({ width: screen.width }).png().toBuffer();
    return { lines: [describeLocation(screen)], png, next: suggestScreenCalls(workspace) };
  },
});
