import { elementBox } from "../dom/geometry.js";
import { cachedRead } from "../dom/read-cache.js";
import { closest, renderedParent, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { MENU } from "../labels/kinds.js";
import { HEADING } from "../labels/naming.js";
import { readPieces } from "../labels/pieces.js";
import { chooseName, hasWords } from "../labels/rules/names.js";
import { finishName } from "../labels/secret-text.js";
import { stableClasses } from "../targets/fingerprint.js";

export const TABLE_ROW = "tbody > tr, [role=row]";
const ITEM = `${TABLE_ROW}, li, article, [role=listitem]`;
const NAVIGATION = "nav, [role=navigation], [role=menubar]";
const SIDE_BAR = /(^|[\s_-])(side-?(bar|nav|menu)|nav-?(bar|menu)?|main-?(menu|nav))(\s|$)/i;
const STATE_CLASS =
  /active|selected|current|open|expanded|collapsed|show|odd|even|first|last|^ng-|^is-|^has-/i;

export type Area = "navigation" | "header" | "footer" | "menu" | "content";

/** A class such as `has-sidebar` is also put on the frame around the whole page. */
function isBar(element: Element): boolean {
  const { x, width, height } = elementBox(element);
  // A bar at the far side holds tools and details.
  const isAtStart = x + width / 2 < innerWidth / 2 !== (getComputedStyle(element).direction === "rtl");
  return width < innerWidth / 3 ? isAtStart : height < 160;
}

/** A breadcrumb trail is marked up as navigation, and only leads back. */
export function isInTrail(element: Element): boolean {
  const trail = closest(element, "[class*=breadcrumb i], [aria-label*=breadcrumb i]");
  return !!trail && elementBox(trail).height < 100;
}

export function findNavigation(control: Element): Element | undefined {
  if (closest(control, TABLE_ROW) || isInTrail(control)) return undefined;
  return selfAndAncestors(control).findLast(
    (each) =>
      each.matches(NAVIGATION) ||
      (each !== document.body &&
        (each.matches("aside") || SIDE_BAR.test(`${each.getAttribute("class")} ${each.id}`)) &&
        isBar(each)),
  );
}

export function findArea(control: Element): Area {
  if (findNavigation(control)) return "navigation";
  if (closest(control, MENU)) return "menu";
  if (isInTrail(control)) return "header";
  if (closest(control, "main, [role=main], article")) return "content";
  if (closest(control, "header, [role=banner]")) return "header";
  return closest(control, "footer, [role=contentinfo]") ? "footer" : "content";
}

function indexAmongSiblings(element: Element): number {
  let index = 0;
  for (let other = element.previousElementSibling; other; other = other.previousElementSibling)
    if (other.localName === element.localName) index++;
  return index;
}

/** Where an element is in the tree. It is the same in every language. */
export const treePosition = cachedRead((element: Element): string => {
  const parent = renderedParent(element);
  return parent ? `${treePosition(parent)}/${element.localName}${indexAmongSiblings(element)}` : "";
});

/** The same for one control in every row of a list, and for the entries of one menu. */
export function familyPath(control: Element): string {
  const line = selfAndAncestors(control).filter((each) => !each.matches("html, body"));
  const item = line.findIndex((each) => each.matches(ITEM));
  const row = line.findIndex((each) => each.matches(TABLE_ROW));
  const parts = line.map((each, depth) => {
    if (depth < (row < 0 ? item : row)) return each.localName + indexAmongSiblings(each);
    return [each.localName, ...stableClasses(each).slice(0, 1)]
      .filter((name) => !STATE_CLASS.test(name))
      .join(".");
  });
  return parts.join("<");
}

/** The words above the outermost group of entries that holds a control of the navigation. */
export function findGroupTitle(control: Element, navigation: Element): string | undefined {
  const line = selfAndAncestors(control);
  const titles = line.slice(0, line.indexOf(navigation)).flatMap((branch) => {
    for (let other = branch.previousElementSibling; other; other = other.previousElementSibling) {
      if (hiddenReason(other) || other.querySelector("img, h1") || other.matches("h1")) continue;
      const isTitle =
        other.matches(`${HEADING}, summary, legend`) ||
        /head|title|label|caption/i.test(other.getAttribute("class") ?? "") ||
        // A list that follows the entry that opens it.
        (branch !== control &&
          other.localName !== branch.localName &&
          other === branch.previousElementSibling);
      const links = other.querySelectorAll("a[href]").length + Number(other.matches("a[href]"));
      if (!isTitle || links > Number(!!renderedParent(other)?.matches("li"))) continue;
      const title = finishName(chooseName(readPieces(other)));
      if (hasWords(title) && title.length <= 40) return { title, other };
    }
    return [];
  });
  // One heading over the whole navigation is the product's name.
  const groups = titles.filter(({ other }) => {
    const siblings = [...(renderedParent(other)?.children ?? [])];
    const holdsAll =
      renderedParent(other)?.querySelectorAll("a, button").length ===
      navigation.querySelectorAll("a, button").length;
    return (
      !holdsAll ||
      siblings.some(
        (each) =>
          each !== other &&
          each.localName === other.localName &&
          each.className === other.className &&
          !each.querySelector("a"),
      )
    );
  });
  return groups.at(-1)?.title;
}
