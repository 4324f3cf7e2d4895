import { existsSync, readdirSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import writeAtomically from "write-file-atomic";
import * as z from "zod/mini";
import type { AllowableCode } from "../manifest/allow.js";
import type { Project } from "../manifest/project.js";
import type { Action } from "../manifest/schema/step.js";
import type { LocalTarget } from "../manifest/targets.js";
import { command } from "../report/next.js";
import { readFormat } from "./format.js";
import { hashContent } from "./hash.js";
import type { Control } from "./record.js";
import { stateFolder, statePath } from "./store.js";

/** A `panel` is a part of a page that a control unfolds. */
export type ScreenKind = "page" | "tab" | "dialog" | "panel" | "menu";

export interface ExploredStep<Named = LocalTarget> {
  action: Action;
  testid?: string;
  target?: Named;
  key?: string;
  window?: "popup";
  allow?: AllowableCode[];
}

export interface ExploredScreen {
  title: string;
  section: string;
  kind: ScreenKind;
  route: string;
  dialog?: string;
  /** From the start page, as a chapter has them. */
  steps: ExploredStep[];
  /** The id of its draft. */
  chapter?: string;
  controls: Control[];
}

/** What the last `explore` of one role found, without secrets. */
export interface StoredExploration {
  role?: string;
  locale: string;
  screens: ExploredScreen[];
}

const FOLDER = "explored";
const format = {
  noun: "exploration",
  version: 1,
  shape: z
    .object({ checksum: z.string(), content: z.custom<StoredExploration>() })
    .check(z.refine(({ checksum, content }) => checksum === hashContent(JSON.stringify(content ?? null)))),
};

export async function saveExploration(root: string, content: StoredExploration): Promise<void> {
  const folder = join(await stateFolder(root), FOLDER);
  await mkdir(folder, { recursive: true });
  const checksum = hashContent(JSON.stringify(content));
  const name = content.role === undefined ? "signed-out" : `role-${encodeURIComponent(content.role)}`;
  await writeAtomically(
    join(folder, `${name}.json`),
    JSON.stringify({ formatVersion: format.version, checksum, content }),
  );
}

/** One for each role that has been explored, and that the manual still has. */
export function readExplorations({ root, manual }: Project): StoredExploration[] {
  const folder = statePath(root, FOLDER);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  const remedy = (name: string): string =>
    command(
      "explore",
      ...(name.startsWith("role-") ? ["--role", decodeURIComponent(name.slice(5, -5))] : []),
    );
  return names
    .sort()
    .reverse()
    .flatMap((name) => readFormat(root, join(folder, name), format, remedy(name))?.content ?? [])
    .filter(({ role }) => role === undefined || role in (manual.roles ?? {}));
}
