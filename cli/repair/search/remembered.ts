import type { Session } from "../../driver/index.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { formatVariable } from "../../manifest/variables.js";
import type { ElementInfo } from "../../record/record.js";
import { withoutRemembered } from "../../record/remembered.js";

// The lock has `*` for a remembered value, so the present screen must have it too before the two are compared.

export function asLocked<Value>({ secrets }: Session, value: Value): Value {
  return withoutRemembered(value, [...secrets.remembered.values()]);
}

export async function listElements(session: Session): Promise<ElementInfo[]> {
  return (await session.inspect()).elements.map((info) => comparable(session, info));
}

export async function findElements(session: Session, target: LocalTarget): Promise<ElementInfo[]> {
  return (await session.find(target)).map((info) => comparable(session, info));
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
