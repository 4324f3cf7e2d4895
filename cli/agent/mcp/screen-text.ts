import type { ElementInfo, Screen } from "../../record/record.js";
import { writeTarget } from "../../report/text.js";
import type { Refs } from "./refs.js";

const LONGEST = 80;

/** Text from the app is quoted whenever it could pass for our own punctuation. */
export function literal(text: string, longest = LONGEST): string {
  const short = text.length > longest ? `${text.slice(0, longest)}…` : text;
  return /[|"=[\]\p{Cc}]|^#/u.test(short) ? JSON.stringify(short) : short;
}

export function describeLocation({ title, url, dialog }: Screen): string {
  const { pathname, search, hash } = new URL(url, "app:/");
  const parts = [
    literal(title),
    literal(pathname + search + hash),
    dialog !== undefined && `dialog ${literal(dialog)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** What a reader would name: controls, headings, messages and dialogs, without the boxes that only have a test id. */
export function isProminent(screen: Screen, { control, role, label }: ElementInfo): boolean {
  if (control || ["heading", "dialog", "alertdialog"].includes(role)) return true;
  return screen.messages.includes(label) && ["alert", "status", "generic"].includes(role);
}

/** One line for each role. A role's name is most of a control's description, so it is said once. */
export function describeByRole(elements: ElementInfo[], refs: Refs): string[] {
  const twins = new Map<string, number>();
  for (const { role, label } of elements) twins.set(role + label, (twins.get(role + label) ?? 0) + 1);
  const groups = new Map<string, string[]>();
  for (const seen of elements) {
    const group = seen.states.includes("offscreen") ? `${seen.role} (offscreen)` : seen.role;
    const entries = groups.get(group) ?? [];
    entries.push(describeEntry(seen, refs, twins.get(seen.role + seen.label) !== 1));
    groups.set(group, entries);
  }
  return [...groups].map(([group, entries]) => `${group}: ${entries.join(" | ")}`);
}

function describeEntry(seen: ElementInfo, refs: Refs, isTwin: boolean): string {
  const { label, value } = seen;
  const states = seen.states.filter((state) => state !== "offscreen");
  const parts = [
    refs.refFor(seen),
    literal(label),
    (isTwin || label === "") && distinguishingHint(seen),
    value !== undefined && `=${literal(value)}`,
    states.length > 0 && `[${states.join(",")}]`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** What tells an element from its twins, or names one that has no label. */
function distinguishingHint({ testid, target, fingerprint }: ElementInfo): string | undefined {
  const item = fingerprint.item ?? target.within?.hasText ?? target.within?.name;
  if (item && item !== fingerprint.label) return `(${literal(item)})`;
  if (testid !== undefined) return `#${literal(testid)}`;
  return target.css === undefined ? undefined : `(${literal(target.css)})`;
}

/** A line for each of the messages that no element's entry gives in full. */
export function messageLines(messages: string[], listed: ElementInfo[]): string[] {
  return [...new Set(messages)]
    .filter((message) => message.length > LONGEST || !listed.some(({ label }) => label === message))
    .map((message) => `message: ${literal(message, message.length)}`);
}

/** The screen in brief, with every control and message. */
export function describeScreen(screen: Screen, refs: Refs): string[] {
  const listed = screen.elements.filter((seen) => isProminent(screen, seen));
  return [
    describeLocation(screen),
    ...describeByRole(listed, refs),
    ...messageLines(screen.messages, listed),
  ];
}

/** One line an element, with the target that a chapter would use. */
export function describeElements(elements: ElementInfo[], refs: Refs): string[] {
  return elements.map(
    (seen) => `${seen.role} ${describeEntry(seen, refs, false)} ${writeTarget(seen.target)}`,
  );
}
