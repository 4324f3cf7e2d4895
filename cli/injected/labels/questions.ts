import { elementBox } from "../dom/geometry.js";
import { closest, selfAndAncestors } from "../dom/tree.js";
import { labellingElements } from "./field-name.js";
import { TOGGLE } from "./kinds.js";
import { DIALOG } from "./naming.js";
import { type Piece, readPieces } from "./pieces.js";
import { chooseName, cleanName, hasWords, isBareAnswer, mostProminent } from "./rules/names.js";

const LONGEST_QUESTION = 160;
export const GROUP = "fieldset, [role=group], [role=radiogroup]";

export function precedes(node: Node, other: Node): boolean {
  return !!(node.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** The last title before an element within `scope`, such as the question over its choices. */
function titleBefore(scope: Element, element: Element): string {
  const reach = elementBox(element).y - 160;
  const before = readPieces(
    scope,
    (each) =>
      each === element ||
      !precedes(each, element) ||
      (elementBox(each).y + elementBox(each).height < reach && !each.matches("br")),
  ).filter(
    ({ holder, box }) =>
      !holder.closest("h1") &&
      box.y < elementBox(element).y + elementBox(element).height &&
      box.y + box.height > reach,
  );
  const isChoice = ({ holder }: Piece): boolean => {
    const label = closest(holder, "label") as HTMLLabelElement | undefined;
    return !!(label?.control?.matches(TOGGLE) || closest(holder, `button, a, ${TOGGLE}`));
  };
  const free = before
    .slice(before.findLastIndex(isChoice) + 1)
    .filter(
      ({ text, box }) =>
        hasWords(text) &&
        !isBareAnswer(text) &&
        (box.y + box.height <= elementBox(element).y + 4 || box.x < elementBox(element).x),
    );
  const question = free.findLast(({ text, mark }) => mark === "label" || /[?？:：]\s*\*?$/.test(text));
  const title = question ?? mostProminent(free.slice(-2).toReversed());
  return title && title.text.length <= LONGEST_QUESTION ? cleanName(title.text) : "";
}

/** The question that a radio button or a "Yes" answers. */
export function findQuestion(control: Element): string {
  const group = closest(control, GROUP);
  const legend = group && [...labellingElements(group), ...group.querySelectorAll(":scope > legend")];
  const tied = chooseName(legend?.flatMap((each) => readPieces(each)) ?? []);
  if (tied) return tied;
  const name = control.getAttribute("name");
  const scope = closest(control, "form") ?? (control.getRootNode() as Document);
  const named =
    name && control.matches("[type=radio]") && scope.querySelector(`input[name="${CSS.escape(name)}"]`);
  const first = named || (group ?? control.parentElement?.parentElement)?.querySelector(TOGGLE) || control;
  const start = closest(first, "label") ?? first;
  for (const around of selfAndAncestors(start).slice(1, 9)) {
    const title = titleBefore(around, start);
    if (title || around.matches(`${DIALOG}, form, body`)) return title;
  }
  return "";
}
