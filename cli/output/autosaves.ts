import { isKind } from "../manifest/actions/index.js";
import type { ChapterRecord, Write } from "../record/record.js";
import { stableRequest } from "../record/stable.js";
import { plural } from "../report/text.js";

const VIEW_STATE =
  /layout|workspace|auto-?save|preferences|prefs|(ui|view)[-_/]?state|user[-_/]?settings|settings\/user/i;
/** One address takes all of such an app's writes, so `reads` would let its real ones through too. */
const SHARED_ENDPOINT = /(graphql|gql|rpc|api)\/?$/i;

/** A write that the reader did not ask for: it has the name of one, or came with a page, a link or a tab. */
function isUnprompted({ path, step }: Write, { steps }: ChapterRecord): boolean {
  const cause = steps.find(({ number }) => number === step);
  const { role, attributes } = cause?.snapshots[0]?.fingerprint ?? {};
  // A link without an address is a button.
  const leadsAway = role === "link" && !/^(#?$|javascript:)/.test(attributes?.href ?? "");
  return VIEW_STATE.test(path) || !cause || !isKind(cause, "operate") || role === "tab" || leadsAway;
}

/** Finds the writes that an app sends in most chapters, such as a save of its layout, and that make each run alone. */
export class Autosaves {
  /** By chapter. */
  private readonly requests = new Map<string, Set<string>>();
  private readonly unprompted = new Set<string>();

  add(record: ChapterRecord): void {
    const requests = this.requests.get(record.chapter) ?? new Set();
    for (const write of record.traffic.writes.filter(({ outcome }) => outcome !== "stopped")) {
      requests.add(stableRequest(write));
      if (isUnprompted(write, record)) this.unprompted.add(stableRequest(write));
    }
    this.requests.set(record.chapter, requests);
  }

  /** Nothing unless at least two chapters send no other write. */
  advice(): string | undefined {
    const chapters = [...this.requests.values()];
    const autosaves = [...this.unprompted]
      .filter((request) => !SHARED_ENDPOINT.test(request))
      .filter((request) => chapters.filter((sent) => sent.has(request)).length > chapters.length / 2)
      .sort();
    const held = chapters.filter(
      (sent) => sent.size > 0 && [...sent].every((each) => autosaves.includes(each)),
    );
    if (held.length < 2) return undefined;
    const line = `reads: [${autosaves.map((request) => (/^[\w ./*:-]+$/.test(request) ? request : JSON.stringify(request))).join(", ")}]`;
    return (
      `${held.length} of ${plural(chapters.length, "chapter")} ran one at a time only because the app sends ${autosaves.join(" and ")}, which looks like an autosave. ` +
      `To let them run together, add \`${line}\` to manual.yaml, and take it out of any \`writes\`. If what it saves shows in later chapters, use \`block\` instead.`
    );
  }
}
