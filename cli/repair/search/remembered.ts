import { type Session, summarizeScreen } from "../../driver/index.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { formatVariable } from "../../manifest/variables.js";
import { toLockScreen } from "../../record/lock.js";
import type { ElementInfo } from "../../record/record.js";
import { withoutRemembered } from "../../record/remembered.js";
import { stablePath } from "../../record/stable.js";
import type { Pool } from "../evidence/choose.js";
import type { ScreenState } from "../evidence/screen.js";

// The lock has `*` for a remembered value, so the present screen must have it too before the two are compared.

/** One search asks for the same target several times. An answer holds until the screen may have changed. */
const found = new WeakMap<Session, Map<string, ElementInfo[]>>();

export function asLocked<Value>({ secrets }: Session, value: Value): Value {
  return withoutRemembered(value, [...secrets.remembered.values()]);
}

/** With `named`, each element's target has the name that a reader sees, which takes longer to read. */
export async function readPool(session: Session, named = false): Promise<Pool> {
  const now = await session.inspect(named ? { detail: "target" } : {});
  const screen = asLocked(session, {
    ...toLockScreen(summarizeScreen(now)),
    route: stablePath(session.route),
  });
  return { screen, elements: now.elements.map((info) => comparable(session, info)) };
}

export async function readScreen(session: Session): Promise<ScreenState> {
  return (await readPool(session)).screen;
}

export async function findElements(session: Session, target: LocalTarget): Promise<ElementInfo[]> {
  const cache = found.get(session) ?? new Map<string, ElementInfo[]>();
  const key = (): string => JSON.stringify([session.state.time.version, target]);
  const infos = cache.get(key()) ?? (await session.find(target)).map((info) => comparable(session, info));
  found.set(session, cache.set(key(), infos));
  return infos;
}

function comparable(session: Session, info: ElementInfo): ElementInfo {
  return { ...asLocked(session, info), target: withVariables(info.target, session.secrets.remembered) };
}

/** A target that held this run's value would match in no other run. */
function withVariables(target: LocalTarget, values: Map<string, string>): LocalTarget {
  const replace = (text: string): string => {
    const [name, value] = [...values].find(([, each]) => text.includes(each)) ?? [];
    return name && value ? text.split(value).join(formatVariable({ source: "var", name })) : text;
  };
  const entries = Object.entries(target).map(([key, part]) => {
    if (typeof part === "object") return [key, withVariables(part, values)];
    return [key, typeof part === "string" && key !== "role" ? replace(part) : part];
  });
  return Object.fromEntries(entries);
}
