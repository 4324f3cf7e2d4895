import type { ScreenNames } from "../../record/description.js";
import { withReadCache } from "../dom/read-cache.js";
import { closest, queryAll } from "../dom/tree.js";
import { hiddenReason, isShowing, openModal } from "../dom/visibility.js";
import { dialogTitle, ownPieces, readName } from "./control-name.js";
import { DIALOG, HEADING } from "./naming.js";
import { readPieces } from "./pieces.js";
import { chooseName, hasWords } from "./rules/names.js";
import { chooseScreenName, type ScreenHeading } from "./rules/screens.js";
import { finishName, protectSecrets } from "./secret-text.js";

const FRAME =
  "nav, aside, footer, [role=banner], [role=navigation], [role=complementary], [class*=sidebar i]:not(body, :has(main))";
const CURRENT =
  "[aria-current=page], nav :is(.active, .is-active, .router-link-active, [aria-selected=true]), .ant-menu-item-selected, .el-menu-item.is-active";
/** A logo's words are the product's name. */
const ENTRY =
  ":is(nav, [role=navigation]) a[href]:is([aria-label], :not([class*=brand i], [class*=logo i], :has(img)))";

function leadsHere(link: Element): boolean {
  return link instanceof HTMLAnchorElement && link.href === location.href;
}

function toHeading(element: Element): ScreenHeading {
  const inMain = closest(element, "main, [role=main]");
  const inFrame = closest(element, FRAME) ?? (inMain ? undefined : closest(element, "header"));
  return {
    text: chooseName(readPieces(element, (each) => each.matches("button"))),
    level: Number(element.getAttribute("aria-level") ?? element.localName[1]) || 2,
    fontSize: Number.parseFloat(getComputedStyle(element).fontSize),
    region: inFrame && !(inMain && inFrame.contains(inMain)) ? "frame" : inMain ? "main" : "other",
  };
}

export function screenNames(): ScreenNames {
  return withReadCache(() => {
    const shown = (selector: string): Element[] =>
      queryAll(selector)
        .slice(0, 40)
        .filter((each) => !hiddenReason(each) && !closest(each, DIALOG));
    const headings = shown(HEADING).map(toHeading);
    // A page that stands alone, such as one to sign in, often has only the product's name as its title.
    const standsAlone = headings.length === 0 && shown(FRAME).length === 0;
    const titles = standsAlone ? shown("[class$=title i]").map(toHeading) : [];
    const screen = chooseScreenName({
      title: protectSecrets(document.title),
      headings: [...headings, ...titles.filter(({ fontSize }) => fontSize >= 20)],
      current: shown(CURRENT)
        .map((each) => chooseName(ownPieces(each)))
        .filter(hasWords),
      linked: queryAll(ENTRY)
        .filter((each) => leadsHere(each) && !hiddenReason(each))
        .flatMap((each) => readName(each)?.name ?? []),
    });
    const dialog = openModal() ?? queryAll(DIALOG).findLast(isShowing);
    const title = dialog && dialogTitle(dialog);
    return { screen: finishName(screen), dialog: title && finishName(title) };
  });
}
