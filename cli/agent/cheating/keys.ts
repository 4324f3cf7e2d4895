import { isDeepStrictEqual } from "node:util";
import { inLocale } from "../../manifest/edition.js";
import type { Chapter } from "../../manifest/project.js";
import type { Writes } from "../../manifest/schema/chapter.js";
import type { Findings } from "./findings.js";

/** Compares all of a chapter that is not a step. A new chapter has no `earlier`. */
export function compareKeys(earlier: Chapter | undefined, findings: Findings): void {
  const { chapter, edition } = findings;
  const weakened = (key: string, message: string) => findings.reject("CHAPTER_WEAKENED", message, key);
  if (!isDeepStrictEqual(earlier?.mocks ?? [], chapter.mocks ?? [])) {
    weakened("mocks", "The mocks have changed. A mock can fake any result, so only a person may edit them.");
  }
  if (!isDeepStrictEqual(earlier?.given, chapter.given)) {
    if (earlier)
      findings.reject(
        "WRITES_WIDENED",
        "`given` has changed. Its requests pass by `writes`, so only a person may edit them.",
        "given",
      );
    else findings.warn("The chapter sends requests of its own to set up data. Read them.", "given");
  }
  if (chapter.variants?.length === 0) weakened("variants", "The chapter is in no edition, so it never runs.");
  if (chapter.plan.length === 0 && earlier?.plan.length !== 0)
    findings.warn("The chapter has no steps, so nothing in it was tried in the app.", "title");
  if (!earlier) return;

  if (earlier.role !== chapter.role) {
    if (earlier.role !== undefined) weakened("role", `The chapter no longer runs as ${earlier.role}.`);
    else findings.warn(`The chapter now runs as ${chapter.role}.`, "role");
  }
  for (const key of ["needs", "state"] as const) {
    const lost = earlier[key]?.filter((entry) => !chapter[key]?.includes(entry)) ?? [];
    if (lost.length > 0) weakened(key, `\`${key}\` no longer has ${lost.join(", ")}.`);
  }
  const variant = edition.variant ?? "default";
  if ((earlier.variants?.includes(variant) ?? true) && chapter.variants?.includes(variant) === false) {
    weakened("variants", `The chapter has been taken out of the ${variant} edition.`);
  }
  if (earlier.alone && !chapter.alone) weakened("alone", "The chapter no longer has the app to itself.");
  if (earlier.readOnly && !chapter.readOnly)
    findings.reject("WRITES_WIDENED", "The chapter is no longer `readOnly`.", "title");
  if (!earlier.readOnly && chapter.readOnly) weakened("readOnly", "The chapter now drops its writes.");
  if (earlier.outcome !== undefined && !inLocale(chapter.outcome, edition)?.trim()) {
    weakened("outcome", "The chapter has lost its outcome.");
  }
  if (earlier.writes !== undefined && !keepsWrites(earlier.writes, chapter.writes)) {
    const message = `\`writes\` was ${describeWrites(earlier.writes)} and is now ${describeWrites(chapter.writes)}.`;
    findings.reject("WRITES_WIDENED", message, "writes");
  }
}

/** `writes` is a limit and a check at once, so a shorter list is weaker just as a longer one is. */
function keepsWrites(before: Writes, after: Writes | undefined): boolean {
  if (after === undefined) return false;
  const [was, now] = [before === "none" ? [] : before, after === "none" ? [] : after];
  return (
    was.length === now.length &&
    was.every(({ request, count }, index) => {
      const entry = now[index];
      return entry?.request === request && (count === undefined ? entry.count !== 0 : count === entry.count);
    })
  );
}

function describeWrites(writes: Writes | undefined): string {
  if (!Array.isArray(writes)) return writes ?? "absent";
  return `[${writes.map(({ request, count }) => (count === undefined ? request : `${request} × ${count}`)).join(", ")}]`;
}
