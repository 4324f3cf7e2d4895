import * as z from "zod/mini";
import { isKind } from "../manifest/actions/index.js";
import type { Edition } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import type { Problem } from "../report/problem.js";
import type { ChapterRecord, GivenRequest, StateReading, StepRecord, Write } from "./record.js";
import { withoutRemembered } from "./remembered.js";
import { stable, stableText } from "./stable.js";

/** Of a stored card, only its version is read. */
export const cardFormat = { noun: "evidence card", version: 1, shape: z.unknown() } as const;

export type Verdict = "passed" | "failed" | "not_run";

/** Equal requests with equal answers, counted. */
interface CardWrite extends Omit<Write, "step"> {
  request: string;
  count: number;
  steps: number[];
}

interface Shown {
  step: number;
  /** The name of the picture that shows it. */
  shot?: string;
  text: string[];
}

/** What one chapter did to the app. It holds no request bodies, typed text or times. */
export interface Card {
  formatVersion: typeof cardFormat.version;
  chapter: string;
  locale: string;
  variant?: string;
  verdict: Verdict;
  revision: string | null;
  role?: string;
  needs: string[];
  start: string | null;
  steps: Pick<StepRecord, "number" | "action" | "route" | "label" | "skipped">[];
  /** The requests that set up its data, which are not among `writes`. */
  given?: GivenRequest[];
  downloads?: { step: number; name: string; contains?: string }[];
  writes: CardWrite[];
  stopped: CardWrite[];
  shown: Shown[];
  state: StateReading[];
  problems: Pick<Problem, "code" | "step" | "message">[];
  notProved: string[];
}

export interface CardInput {
  chapter: Pick<Chapter, "id" | "needs" | "alone" | "readOnly">;
  edition: Edition;
  verdict: Verdict;
  revision?: string;
  role?: string;
  record?: ChapterRecord;
  cutShort?: boolean;
  problems: Problem[];
}

const NOT_RUN = "Anything: the chapter was not run.";
const CUT_SHORT =
  "That nothing was written: the run broke off during or before this chapter. Check the app's data.";

export function createCard(evidence: CardInput): Card {
  const { chapter, edition, verdict, revision, role, record, problems } = evidence;
  const steps = record?.steps ?? [];
  const writes = record?.traffic.writes ?? [];
  const mask = <Value>(value: Value): Value => withoutRemembered(value, record?.remembered);
  const downloads = steps.flatMap(({ number, downloaded, contains }) =>
    downloaded === undefined ? [] : { step: number, name: mask(stableText(downloaded)), contains },
  );
  const errors = problems.filter(({ severity }) => severity === "error");
  return {
    formatVersion: cardFormat.version,
    chapter: chapter.id,
    locale: edition.locale,
    variant: edition.variant,
    verdict,
    revision: revision ?? null,
    role,
    needs: chapter.needs ?? [],
    start: record ? mask(stableText(record.start)) : null,
    steps: mask(
      stable(
        steps.map(({ number, action, route, label, skipped }) => ({ number, action, route, label, skipped })),
      ),
    ),
    given: record?.given,
    downloads: downloads.length > 0 ? downloads : undefined,
    writes: mask(groupWrites(writes.filter(({ outcome }) => outcome !== "stopped"))),
    stopped: groupWrites(writes.filter(({ outcome }) => outcome === "stopped")),
    shown: steps.flatMap(shownAt).map((shown) => ({ ...shown, text: mask(shown.text) })),
    state: record?.state ?? [],
    problems: errors.map(({ code, step, message }) => ({ code, step, message: stableText(message) })),
    notProved: record ? unprovedClaims(record, evidence) : [evidence.cutShort ? CUT_SHORT : NOT_RUN],
  };
}

function groupWrites(writes: Write[]): CardWrite[] {
  const groups = new Map<string, CardWrite>();
  for (const { step, fields, ...write } of writes) {
    const path = stableText(write.path);
    const request = `${write.method} ${path}`;
    const key = `${request} ${write.outcome} ${write.status}`;
    const group = groups.get(key) ?? { request, count: 0, ...write, path, steps: [] };
    groups.set(key, { ...group, count: group.count + 1, steps: [...group.steps, step] });
  }
  // Requests that a page sends together leave in no fixed order.
  return [...groups]
    .sort(([a, first], [b, second]) => (first.steps[0] ?? 0) - (second.steps[0] ?? 0) || (a < b ? -1 : 1))
    .map(([, group]) => group);
}

function shownAt({ number, action, label, value, question, shot }: StepRecord): Shown[] {
  const found = isKind({ action }, "check") ? [label, value] : [];
  const pictured = shot
    ? [shot.dialog, ...shot.headings, ...shot.indicators.map((indicator) => indicator.label)]
    : [];
  const text = [
    ...new Set([question, ...found, ...pictured].flatMap((part) => (part ? stableText(part) : []))),
  ];
  return text.length > 0 || shot ? [{ step: number, shot: shot?.name, text }] : [];
}

function unprovedClaims(
  { traffic, state, steps, health }: ChapterRecord,
  { chapter, verdict, revision }: CardInput,
): string[] {
  const sent = traffic.writes.filter(({ outcome }) => outcome !== "stopped");
  const unanswered = groupWrites(sent.filter(({ outcome }) => outcome === "unknown"));
  const checked = steps.some((step) => isKind(step, "check"));
  return [
    ...traffic.mocked.toSorted().map((pattern) => `What the app answers to ${pattern}: a mock answered.`),
    ...traffic.unseen
      .toSorted()
      .map((channel) => `What was sent over ${stableText(channel)}: it cannot be seen.`),
    ...unanswered.map(({ request }) => `Whether ${request} took effect: it got no answer.`),
    ...(health?.polls ?? []).map(
      ({ request }) => `What ${request} would have brought: it was taken for a long poll.`,
    ),
    ...(health?.errors ?? []).map((name) => `That this error of the app is harmless: ${name}`),
    sent.length > 0 &&
      "That each write arrived only once: the browser sends one again, unseen, when a reused connection drops.",
    chapter.readOnly && "What the screens would show had their writes been sent: the chapter is `readOnly`.",
    chapter.alone && "What the chapter wrote other than by HTTP: it is marked `alone`.",
    sent.length > 0 && state.length === 0 && "That the app kept what was written: no `state` was read.",
    verdict === "passed" && !checked && "That the task succeeded: no step checks the outcome.",
    verdict === "failed" && "Anything after the failure.",
    revision === undefined && "Which revision of the app this was: `app.revision` names it.",
    "What the server did besides answering, and that a GET changed nothing.",
  ].filter((limit) => typeof limit === "string");
}
