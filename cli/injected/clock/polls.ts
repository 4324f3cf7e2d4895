import { CHANNEL, matchesLocked, type Poll } from "../../record/health.js";
import { stablePath } from "../../record/stable.js";
import { changes } from "../dom/changes.js";
import { real } from "./real.js";
import { pageTime, timersFired } from "./timers.js";
import { beginWork, waitRules } from "./work.js";

/** Real time that a known poll gets, in case it has something to say at once. */
const KNOWN_POLL_WAIT = 200;

export interface PollReport extends Poll {
  /** Why page time went on without it. `answered` withdraws that: it was a slow answer after all. */
  cause: "timeout" | "repeats" | "known" | "answered";
}

interface Pending {
  began: number;
  /** Its place among the requests of its series. */
  index: number;
  repeats: boolean;
  /** It was sent after an action while another was open, so it is a read that the action caused, and not a poll. */
  extra: boolean;
  report?: PollReport;
  /** How many timers had run when it began. */
  since: number;
  /** The page has gone on without it, to an action or another request. */
  outlasted?: boolean;
}

/** The requests that a document has made to one address. */
interface Series {
  open: Set<Pending>;
  count: number;
  /** From 1 on, the same URL has been asked for so often in a row that it is a poll. */
  score: number;
  /** Real time spent on requests that each began because the last one ended. */
  spent: number;
  /** How many of the first answers changed the page. */
  answers: number;
  last?: Pending & { url?: string; took: number; age: number; changes: number };
  /** For a socket or an event stream that had nothing to say until the page did something. */
  silence?: PollReport;
}

const allSeries = new Map<string, Series>();
let acted = false;

/** A name for a request that is the same in every run: of the query's values, only plain words stay. */
export function requestName(kind: string, address: string): string {
  if (!URL.canParse(address, document.baseURI)) return kind;
  const { host, hostname, pathname, searchParams } = new URL(address, document.baseURI);
  const query = [...searchParams].map(
    ([name, value]) => `${name}=${/^[a-z_.-]+$/.test(value) ? value : "*"}`,
  );
  const path = (host === location.host ? "" : `//${hostname}`) + pathname;
  return `${kind} ${stablePath(query.length > 0 ? `${path}?${query.join("&")}` : path)}`;
}

/** The longer each response takes, the fewer repeats are needed to count the request as a poll. */
function pollWeight({ took, age: endedAt }: { took: number; age: number }): number {
  if (took > 4000) return 1;
  if (took > 900) return 0.5;
  return endedAt === pageTime() ? 0.1 : 0;
}

function knownPoll(request: string, { index, extra }: Pending): Poll | undefined {
  // Every read of such an API has the same address.
  if (extra || /^POST \S*graphql[^\s]*$/i.test(request)) return undefined;
  return waitRules.polls.find(
    (poll) =>
      matchesLocked(poll.request, request) && poll.timeout >= waitRules.timeout && index >= poll.answers,
  );
}

function countAnswers(series: Series): number {
  const { last } = series;
  if (last && last.changes !== changes.count) series.answers = Math.max(series.answers, last.index + 1);
  return series.answers;
}

function markOutlasted(isOutlasted: (pending: Pending) => boolean): void {
  for (const { open } of allSeries.values())
    for (const pending of open) pending.outlasted ||= isOutlasted(pending);
}

/**
 * Stops page time until the returned function is called, for the whole timeout unless this is a poll.
 * With `url`, asking for that same URL again and again shows a poll sooner.
 */
export function awaitAnswer(request: string, url?: string): () => void {
  const series = allSeries.get(request) ?? { open: new Set(), count: 0, score: 0, spent: 0, answers: 0 };
  allSeries.set(request, series);
  markOutlasted(({ since }) => since < timersFired());
  const { last, open } = series;
  const weight = last && open.size === 0 ? pollWeight(last) : 0;
  if (last && weight > 0) series.spent += last.took;
  if (url !== undefined && url === last?.url) series.score += weight;
  const pending: Pending = {
    began: real.now(),
    since: timersFired(),
    index: series.count++,
    repeats: series.score >= 1 || series.spent >= waitRules.timeout,
    extra: acted && open.size > 0,
  };
  open.add(pending);
  const end = beginWork(() => {
    const known = knownPoll(request, pending);
    if (known) return pending.index === known.answers ? KNOWN_POLL_WAIT : 0;
    return pending.repeats && !pending.extra ? 0 : waitRules.timeout;
  });
  return () => {
    if (!open.delete(pending)) return;
    countAnswers(series);
    if (pending.outlasted && CHANNEL.test(request)) series.silence = reportOpen(request, series, pending);
    series.last = {
      ...pending,
      url,
      took: real.now() - pending.began,
      age: pageTime(),
      changes: changes.count,
    };
    end();
  };
}

function reportOpen(request: string, series: Series, pending: Pending): PollReport | undefined {
  const { timeout } = waitRules;
  const known = knownPoll(request, pending);
  if (known) return { ...known, cause: "known" };
  if (!pending.repeats && real.now() - pending.began < timeout) return undefined;
  const answers = pending.report?.answers ?? Math.min(countAnswers(series), pending.index);
  return { request, timeout, answers, cause: pending.repeats ? "repeats" : "timeout" };
}

/** The requests that page time has gone on without. */
export function reportPolls(): PollReport[] {
  return [...allSeries].flatMap(([request, series]): PollReport[] => {
    const { open, last, count, silence } = series;
    if (silence) return [silence];
    for (const pending of open) pending.report = reportOpen(request, series, pending);
    const ended = last?.report && !last.repeats && count === last.report.answers + 1 ? last : undefined;
    if (ended?.report && ended.changes !== changes.count)
      return [{ ...ended.report, timeout: 0, cause: "answered" }];
    return [...open].flatMap(({ report }) => report ?? []);
  });
}

export function unansweredRequests(): string[] {
  return [...allSeries].flatMap(([request, { open }]) => (open.size > 0 ? request : []));
}

/** A read that follows an action is an answer to it, however slow the earlier ones were. */
export function resetPollEvidence(): void {
  acted = true;
  markOutlasted(() => true);
  for (const series of allSeries.values()) {
    if (series.open.size > 0) continue;
    countAnswers(series);
    Object.assign(series, { score: 0, spent: 0, last: undefined });
  }
}
