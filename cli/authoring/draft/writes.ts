import { matcherFor } from "../../driver/index.js";
import type { Writes } from "../../manifest/schema/chapter.js";
import type { Write } from "../../record/record.js";
import { stableRequest } from "../../record/stable.js";
import { disclose } from "../../secrets/disclose.js";
import { REDACTED } from "../../secrets/spans.js";
import type { Secrets } from "../../secrets/store.js";
import type { Recording } from "./recording.js";
import { recordedSecrets } from "./typed-secrets.js";

/** A chapter's `writes`, for the writes that the app received. */
export function listWrites(seen: Write[]): Writes {
  const sent = seen.filter(({ outcome }) => outcome !== "stopped").map(stableRequest);
  const writes = [...new Set(sent)].map((request) => ({
    request,
    count: sent.filter((each) => each === request).length,
  }));
  return writes.length > 0 ? writes : "none";
}

export type Entry = Exclude<Writes, "none">[number];

export function sentWrites(writes: Write[]): Write[] {
  return writes.filter(({ outcome }) => outcome !== "stopped");
}

export function listEntries(writes: Writes): Entry[] {
  return writes === "none" ? [] : writes;
}

/** With `*` for a part of the path that is a secret. */
function withoutSecretPath(write: Write, secrets: Secrets): Write {
  const parts = disclose(write.path, secrets).split("/");
  return { ...write, path: parts.map((part) => (part.includes(REDACTED) ? "*" : part)).join("/") };
}

/** A refusal that the user met, as for a wrong value in a form, is a part of the task. A server's error is not. */
export function listRecordedWrites(recording: Recording): Writes {
  const { opening, steps } = recording;
  const secrets = recordedSecrets(recording);
  const sent = sentWrites([opening, ...steps].flatMap(({ writes }) => writes)).map((write) =>
    withoutSecretPath(write, secrets),
  );
  const entries = listEntries(listWrites(sent)).map((entry): Entry => {
    const own = sent.filter((write) => stableRequest(write) === entry.request);
    const statuses = [...new Set(own.flatMap(({ status = 500 }) => (status < 500 ? status : [])))];
    if (statuses.every((status) => status < 400)) return entry;
    return { ...entry, status: statuses.length === 1 ? statuses[0] : statuses };
  });
  return entries.length > 0 ? entries : "none";
}

export function matchesWrite({ request }: Entry, { method, path }: Write): boolean {
  const url = new URL(path, "http://app");
  return matcherFor(request)({ method, url: url.href });
}

/** The one pattern for two requests whose paths differ in one part after the first, such as a generated name. */
function joinRequests(one: string, other: string): string | undefined {
  const [parts, others] = [one.split("/"), other.split("/")];
  const differing = [...parts.keys()].filter((index) => parts[index] !== others[index]);
  const [index = 0] = differing;
  if (parts.length !== others.length || differing.length !== 1 || index < 2) return undefined;
  return parts.with(index, "*").join("/");
}

/**
 * The list for a replay in which the guard stopped this write. A person's typing and pauses make an app save more or
 * less often than a replay does.
 */
export function allowWrite(listed: Entry[], stopped: Write, sent: Write[], secrets: Secrets): Entry[] {
  if (listed.some((entry) => matchesWrite(entry, stopped)))
    return listed.map((entry) => (matchesWrite(entry, stopped) ? { ...entry, count: undefined } : entry));
  const request = stableRequest(withoutSecretPath(stopped, secrets));
  for (const [index, entry] of listed.entries()) {
    const joined = joinRequests(entry.request, request);
    if (joined && !sent.some((write) => matchesWrite(entry, write)))
      return listed.with(index, { ...entry, request: joined });
  }
  return [...listed, { request }];
}

/** The list for a whole replay that sent less than it. An entry in `required` stays when nothing was sent. */
export function withoutUnsent(listed: Entry[], sent: Write[], required: Write[]): Entry[] {
  return listed.flatMap((entry) => {
    const { length } = sent.filter((write) => matchesWrite(entry, write));
    if (length === 0) return required.some((write) => matchesWrite(entry, write)) ? entry : [];
    return length < (entry.count ?? 1) ? { ...entry, count: undefined } : entry;
  });
}
