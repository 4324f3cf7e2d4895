import { distance } from "fastest-levenshtein";
import type { LocalTarget } from "../../manifest/targets.js";
import type { ElementInfo } from "../../record/record.js";
import type { ScreenElement } from "../../report/problem.js";

const MAX_CANDIDATES = 5;

export function toScreenElement({
  testid,
  target,
  role,
  label,
  value,
  states,
  box,
}: ElementInfo): ScreenElement {
  return { testid, target, role, label, value, states, box };
}

/** For a screen where any word may be a secret: the elements that have a test id, named by that alone. */
export function withTestIdsOnly<Each extends ScreenElement>(elements: Each[]): Each[] {
  return elements.flatMap((each) =>
    each.testid === undefined
      ? []
      : { ...each, label: "", value: undefined, target: { testid: each.testid } },
  );
}

function splitWords(text: string): string[] {
  return text.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

/** From 0 to 1: by spelling, or by the words that the two share. */
function similarity(wanted: string, offered: string | undefined): number {
  const [a, b] = [wanted.toLowerCase(), offered?.toLowerCase()];
  if (!b) return 0;
  const shared = splitWords(a).filter((part) => splitWords(b).includes(part)).length;
  const words = shared / Math.max(1, splitWords(a).length, splitWords(b).length);
  return Math.max(1 - distance(a, b) / Math.max(a.length, b.length), 0.8 * words, b.includes(a) ? 0.7 : 0);
}

/** The elements that a target most likely meant, best first. A step that is `acting` most likely meant a control. */
export function findCandidates(
  target: LocalTarget,
  elements: ElementInfo[],
  acting = false,
): ScreenElement[] {
  const { testid, role, name, label, placeholder, text, css, hasText } = target;
  const wanted = testid ?? name ?? label ?? placeholder ?? text ?? hasText ?? css ?? "";
  const score = (element: ElementInfo): number => {
    const { attributes } = element.fingerprint;
    const [byId, byWords] = testid === undefined ? [0.8, 1] : [1, 0.8];
    const words = [element.label, attributes.placeholder, attributes.id].map((offered) =>
      similarity(wanted, offered),
    );
    const named = Math.max(byId * similarity(wanted, element.testid), byWords * Math.max(...words));
    const away = element.states.includes("offscreen") ? 0.05 : 0;
    return named + (element.role === role ? 0.5 : 0) + (element.control ? (acting ? 0.2 : 0.02) : 0) - away;
  };
  const ranked = elements
    .map((element) => ({ element, score: score(element) }))
    .sort((a, b) => b.score - a.score);
  return ranked.slice(0, MAX_CANDIDATES).map(({ element }) => toScreenElement(element));
}
