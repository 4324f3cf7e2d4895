import type { ControlKind } from "../../record/description.js";
import { elementBox } from "../dom/geometry.js";
import { cleanSpaces } from "../dom/text.js";
import { closest, descendants, elementToId, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { tooltipText } from "../labels/control-name.js";
import { controlKind } from "../labels/kinds.js";
import { getTestId, isControl, isDisabled } from "../labels/naming.js";
import { hasClass } from "../labels/pieces.js";
import { finishName } from "../labels/secret-text.js";
import type { DomSnapshot } from "../targets/dom-snapshot.js";
import {
  type Area,
  familyPath,
  findArea,
  findGroupTitle,
  findNavigation,
  isInTrail,
  TABLE_ROW,
  treePosition,
} from "./layout.js";

/** What says where a control leads, and whether it is safe to work. */
export interface ControlFacts {
  id: number;
  kind: ControlKind;
  name: string;
  /** What else the page calls it: its tooltip, its spoken name, its test id and its id. */
  aliases: string[];
  icons: string[];
  /** The whole address of a link that leads somewhere. */
  href?: string;
  traits: Trait[];
  area: Area;
  /** The title of its group in the navigation. */
  group?: string;
  /** The first text of its row in a table. */
  row?: string;
  family: string;
  place: string;
}

/** By trait, the controls that have it. */
const SELECTORS = {
  /** Rails, Laravel, Turbo, htmx and others make a write of such a link. */
  sendsMethod:
    ":is([data-method], [data-turbo-method], [formmethod], [up-method]):not([data-method=get i], [data-turbo-method=get i], [formmethod=get i], [up-method=get i]), [hx-post], [hx-put], [hx-patch], [hx-delete], [data-hx-post], [data-hx-delete], [data-request], [wire\\:click], [phx-click]",
  asksFirst: "[data-confirm], [data-turbo-confirm], [hx-confirm], [up-confirm], [onclick*='confirm(']",
  dangerous: "[class*=danger i], [class*=destructive i]:not([class*=':'], [class*='/'])",
  downloads: "[download]",
  opensWindow: "a[target=_blank i]",
  toggles: "[aria-checked], [aria-pressed], label, label *",
  opensPopup:
    "[aria-haspopup]:not([aria-haspopup=false]), [popovertarget], [commandfor], [data-toggle=modal], [data-toggle=dropdown], [data-bs-toggle=modal], [data-bs-toggle=dropdown]",
  pages:
    "[rel~=next], [rel~=prev], :is([class*=pagina i], [class*=pager i], [aria-label*=pagina i]):not(:has(table)) *",
  sorts: "thead *, tr:first-child:not(:has(td)) th + th *, [role=columnheader], [role=columnheader] *",
  changesLanguage: "[hreflang], a[lang]",
  current:
    "[aria-selected=true], [aria-current]:not([aria-current=false]), .active, .is-active, .selected, li.active > *",
  expanded: "[aria-expanded=true], details[open] > summary",
};

export type Trait =
  | keyof typeof SELECTORS
  | "submits"
  | "disabled"
  | "inView"
  | "large"
  | "drags"
  | "inOverlay"
  | "new"
  /** Hidden controls lie in or beside it. */
  | "hidesMenu"
  /** It is no control, and is only pointed at. */
  | "plain";

const HIDEABLE =
  "a[href], li button, tr button, [role=menuitem], [class*=menu i] :is(button, [onclick]), nav :is(button, [onclick])";

function submits(control: Element): boolean {
  const button = closest(control, "button, input");
  const isButton = button instanceof HTMLButtonElement || button instanceof HTMLInputElement;
  return isButton && !!button.form && /submit|image|reset/.test(button.type);
}

function isInTab(control: Element): boolean {
  return (
    control.matches("li > a[href^='#']") && hasClass(control.parentElement ?? control, /(^|[\s_-])tab(\s|$)/i)
  );
}

function findHref(control: Element): string | undefined {
  const link = closest(control, "a[href], area[href]");
  const written = link?.getAttribute("href")?.trim() ?? "";
  if (/^(#!?|javascript:.*)?$/is.test(written)) return undefined;
  return URL.canParse(written, document.baseURI) ? new URL(written, document.baseURI).href : undefined;
}

function readIcons(control: Element): string[] {
  const icons = [control, ...descendants(control).slice(0, 6)].flatMap((each) => [
    ...[...each.classList].filter((name) =>
      /^(fa|bi|mdi|pi|ti|ri|lucide|icon|glyphicon|anticon)-/.test(name),
    ),
    ...["shape", "icon", "data-icon", "alt"].map((name) => each.getAttribute(name)),
    each === control ? undefined : getTestId(each),
    each.matches("use") ? (each.getAttribute("href") ?? each.getAttribute("xlink:href")) : undefined,
    hasClass(each, /material-(icons|symbols)/) ? each.textContent : undefined,
  ]);
  return [...new Set(icons.map(cleanSpaces).filter(Boolean))];
}

function readAliases(control: Element): string[] {
  const own = ["aria-label", "id", "name", "data-action", "hx-get"].map((name) => control.getAttribute(name));
  const handler = /^[\w.]+/.exec(control.getAttribute("onclick") ?? "")?.[0];
  const texts = [finishName(tooltipText(control)), getTestId(control), handler, ...own];
  return [...new Set(texts.map(cleanSpaces).filter(Boolean))];
}

/** The elements whose hover may show the controls that are hidden in or beside them. */
export function findHoverTriggers(dom: DomSnapshot): Set<Element> {
  const holders = new Set<Element>();
  for (const hidden of dom.elements.filter((each) => each.matches(HIDEABLE) && hiddenReason(each))) {
    const holder = selfAndAncestors(hidden)
      .slice(1, 7)
      .find((each) => !hiddenReason(each));
    if (holder && holder !== document.body && elementBox(holder).height <= 80 && !isInTrail(holder))
      holders.add(holder);
  }
  const triggers = [...holders].flatMap((holder) => {
    const shown = [holder, ...descendants(holder)].filter((each) => !hiddenReason(each));
    const controls = shown.filter(isControl);
    if (controls.length > 2) return [];
    return (
      controls[0] ?? shown.findLast((each) => dom.text(each) === dom.text(holder) && dom.text(each)) ?? []
    );
  });
  return new Set(triggers);
}

/** Words in the navigation that are no control. A script may draw a menu when they are pointed at. */
export function isPlainEntry(element: Element, dom: DomSnapshot): boolean {
  if (element.childElementCount > 0 || !element.matches("span, div, li, a") || !element.textContent?.trim())
    return false;
  const isInControl = selfAndAncestors(element).slice(0, 6).some(isControl);
  return (
    !isInControl &&
    !isInTrail(element) &&
    !!closest(element, "nav, [role=navigation], [role=menubar], header li") &&
    dom.text(element).length <= 30
  );
}

export function readControl(control: Element, dom: DomSnapshot): ControlFacts {
  const navigation = findNavigation(control);
  const row = closest(control, TABLE_ROW);
  const { width, height } = elementBox(control);
  const { state, clear } = dom.visibility(control);
  const found: Partial<Record<Trait, boolean>> = {
    ...Object.fromEntries(
      Object.entries(SELECTORS).map(([trait, selector]) => [trait, control.matches(selector)]),
    ),
    submits: submits(control),
    disabled: isDisabled(control) || control.matches(".disabled, li.disabled > *"),
    inView: state === "visible" && clear === 1,
    large: width * height > (innerWidth * innerHeight) / 4,
    drags: /move|grab|crosshair|resize/.test(getComputedStyle(control).cursor),
    plain: !isControl(control),
  };
  const cell = row && [...row.children].map(dom.text).find((text) => /\p{L}/u.test(text));
  return {
    id: elementToId(control),
    kind: isInTab(control) ? "tab" : controlKind(control),
    name: dom.readerName(control),
    aliases: readAliases(control),
    icons: readIcons(control),
    href: findHref(control),
    traits: Object.entries(found).flatMap(([trait, has]) => (has ? (trait as Trait) : [])),
    area: findArea(control),
    group: navigation && findGroupTitle(control, navigation),
    row: row && (cell ?? ""),
    family: familyPath(control),
    place: treePosition(control),
  };
}
