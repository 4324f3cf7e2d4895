import { definitionFor, isKind } from "../../manifest/actions/index.js";
import type { Origin, Path, PlannedStep, Project } from "../../manifest/project.js";
import type { Reference, Target } from "../../manifest/schema/target.js";
import { namedBy } from "../../manifest/targets.js";
import type { Edit } from "../../manifest/yaml/edit.js";
import { valueAt } from "../../manifest/yaml/yaml-file.js";
import type { Use } from "../evidence/screen.js";

/** A place in a manifest where an element is named. */
export interface Site {
  /** The same for every chapter that reaches it through a flow or manual.yaml. */
  key: string;
  /** As in a TargetSnapshot. */
  slot: Path;
  origin: Origin;
  /** From `origin` to the map that names the element. */
  below: Path;
  written: Target;
  /** How it is written: `testid: x`, `target: {…}`, or the keys of a target among other keys. */
  form: "testid" | "target" | "bare";
  use: Use;
}

const TARGET_KEYS = "testid role name label placeholder text css hasText within nth".split(" ");

export function siteKey({ file, path }: Origin, below: Path = []): string {
  return JSON.stringify([file, ...path, ...below]);
}

/** The sites of a step; for a screenshot, also manual.yaml's `redact` and `hide`. Those that conceal come first. */
export function listSites({ step, origin }: PlannedStep, project: Project): Site[] {
  // A role's `verify` runs as a step, and is written as a reference.
  const holder = origin.path.at(-1) === "verify" ? (valueAt(project.manual, origin.path) as object) : step;
  const own = (below: Path, use: Use): Site[] => siteAt(origin, holder, below, below, use);
  if (!isKind(step, "capture")) {
    const passive = isKind(step, "support") && definitionFor(step).element !== "ifPresent";
    const use = isKind(step, "check") ? "check" : passive ? "show" : "act";
    return [...own([], use), ...own(["to"], "act"), ...own(["in"], "show")];
  }
  const shared = (["redact", "hide"] as const).flatMap((key) =>
    entries(project.manual, key).flatMap((below) =>
      siteAt(project.origin, project.manual, below, ["manual", ...below], "conceal"),
    ),
  );
  const list = (key: string, use: Use): Site[] => entries(step, key).flatMap((below) => own(below, use));
  return [
    ...shared,
    ...list("redact", "conceal"),
    ...list("hide", "conceal"),
    ...list("clip", "show"),
    ...list("annotate", "show"),
  ];
}

function entries(holder: object, key: string): Path[] {
  const value = valueAt(holder, [key]);
  return Array.isArray(value) ? value.map((_, index) => [key, index]) : [[key]];
}

function siteAt(origin: Origin, root: object, below: Path, slot: Path, use: Use): Site[] {
  const holder = valueAt(root, below) as Reference | undefined;
  if (holder === undefined) return [];
  const bare = isReference(origin, below) && holder.target === undefined;
  const written = bare ? targetIn(holder) : namedBy(holder);
  if (written === undefined || Object.keys(written).length === 0) return [];
  const form = bare ? "bare" : holder.target ? "target" : "testid";
  return [{ key: siteKey(origin, below), slot, origin, below, written, form, use }];
}

function isReference({ path }: Origin, below: Path): boolean {
  return ["to", "in", "clip", "hide", "verify"].includes(String(below[0] ?? path.at(-1)));
}

function targetIn(holder: object): Target {
  return Object.fromEntries(Object.entries(holder).filter(([key]) => TARGET_KEYS.includes(key)));
}

/** The least that makes a site name `target`. */
export function siteEdits({ origin, form, below, written }: Site, target: Target): Edit[] {
  const path = [...origin.path, ...below];
  if (form === "target") return keyEdits([...path, "target"], written, target);
  if (form === "bare" || Object.keys(target).join() === "testid") return keyEdits(path, written, target);
  return [{ rename: [...path, "testid"], key: "target", value: target }];
}

/** A key that takes another's place does so on the page too. */
function keyEdits(path: Path, old: Target, target: Target): Edit[] {
  const gone = Object.keys(old).filter((key) => !(key in target));
  const changes = Object.entries(target).map(([key, value]): Edit => {
    const replaced = key in old ? undefined : gone.shift();
    return replaced === undefined
      ? { set: [...path, key], value }
      : { rename: [...path, replaced], key, value };
  });
  return [...changes, ...gone.map((key) => ({ remove: [...path, key] }))];
}

/** A step's own keys that name `target`. */
export function namingKeys(target: Target): { testid: string } | { target: Target } {
  return target.testid !== undefined && Object.keys(target).length === 1
    ? { testid: target.testid }
    : { target };
}
