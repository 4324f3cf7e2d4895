import type { Survey, SurveyedControl } from "../../driver/targets/index.js";
import type { ScreenKind } from "../../record/explored.js";
import { addressKind, addressParts } from "./addresses.js";
import { controlKey, type FoundScreen, has, isField, type Lead, lineage } from "./screen.js";

/** What a step has led to. */
export type Arrival = Pick<FoundScreen, "kind" | "key" | "own" | "survey" | "parent" | "lead">;

/** From so many entries on, a list is one of records. */
const LONG_LIST = 10;
const LONG_NAVIGATION = 25;
/** Two lists of any kind share a link or two. */
const MIN_PARTS = 3;

function unnumbered(text: string): string {
  return text.replace(/\d+/g, "#");
}

/** The controls that a record does not name. */
function fixedNames(controls: SurveyedControl[]): string[] {
  const fixed = controls.filter((each) => each.row === undefined && !/^(link|item|option)$/.test(each.kind));
  return fixed.map(({ name }) => name).filter(Boolean);
}

export function pageKey({ url }: Survey): string {
  return `page ${addressKind(url)}`;
}

export function hasMoved(before: { url: string }, after: { url: string }): boolean {
  return (
    addressKind(before.url) !== addressKind(after.url) ||
    new URL(before.url).pathname !== new URL(after.url).pathname
  );
}

/** The page that a screen is a part of. */
export function pageOf(screen: FoundScreen): FoundScreen {
  return lineage(screen).findLast(({ kind }) => kind === "page") ?? screen;
}

/** The record that a screen is about, if a row led to it. */
export function recordName({ parent, lead }: Pick<FoundScreen, "parent" | "lead">): string | undefined {
  return lead?.control.row || (parent?.kind === "menu" ? recordName(parent) : undefined);
}

function withoutText(text: string, part: string | undefined): string {
  return part ? text.replaceAll(part, "") : text;
}

/** Nothing when the step has led to no other screen. After a move to another page, no control has the trait `new`. */
export function identify(
  parent: FoundScreen,
  lead: Lead,
  before: Survey,
  survey: Survey,
): Arrival | undefined {
  const { control } = lead;
  const arrive = (kind: ScreenKind, key: string, own: SurveyedControl[]): Arrival => ({
    kind,
    key,
    own,
    survey,
    parent,
    lead,
  });
  const stayed = new Set(before.controls.map(({ id }) => id));
  const { overlay } = survey;
  const inOverlay = survey.controls.filter((each) => has(each, "inOverlay"));
  if (hasMoved(before, survey)) {
    const own = survey.controls.filter(({ id }) => !stayed.has(id));
    // A link to "#" drops the hash route, and may do no more than that.
    if (own.length === 0 && survey.url.endsWith("#")) return undefined;
    const isDialog = overlay?.kind === "dialog" && overlay.title !== before.overlay?.title;
    const isTab = control.kind === "tab" && control.area !== "navigation";
    return arrive(isDialog ? "dialog" : isTab ? "tab" : "page", pageKey(survey), own);
  }
  const added = survey.controls.filter((each) => has(each, "new") && each.place !== control.place);
  const headings = survey.headings.filter(
    (each) => !before.headings.map(unnumbered).includes(unnumbered(each)),
  );
  const gone = before.controls.filter(
    (each) => !survey.controls.some((now) => controlKey(now) === controlKey(each)),
  );
  const label = unnumbered(control.name || controlKey(control));
  const isChosen =
    !has(control, "current") &&
    survey.controls.some((each) => each.place === control.place && has(each, "current"));
  if (
    control.kind === "tab" ||
    (isChosen && !overlay && added.length > 0 && control.area !== "navigation" && !isInList(lead))
  ) {
    const isMain = control.area === "navigation" && !overlay;
    const holder = lineage(parent).findLast(({ kind }) => kind === "page" || kind === "dialog") ?? parent;
    return isMain
      ? arrive("page", `${pageKey(survey)} ${label}`, added)
      : arrive("tab", `${holder.key} tab ${label}`, added);
  }
  if (overlay && overlay.id !== before.overlay?.id) {
    // The options of a list are values, and no way on.
    if (overlay.kind === "menu" && inOverlay.every((each) => each.kind === "option" || each.name === ""))
      return undefined;
    const names = overlay.kind === "menu" ? inOverlay.map(({ name }) => name) : fixedNames(inOverlay);
    const words = withoutText([overlay.title, ...new Set(names)].join("|"), recordName({ parent, lead }));
    return arrive(overlay.kind, `${overlay.kind} ${unnumbered(words)}`, inOverlay);
  }
  const isRenamed = unnumbered(survey.name) !== unnumbered(before.name);
  const lostHeading = before.headings.some(
    (each) => !survey.headings.map(unnumbered).includes(unnumbered(each)),
  );
  if (isRenamed || (headings.length > 0 && lostHeading))
    return arrive(
      "page",
      `${pageKey(survey)} ${unnumbered(isRenamed ? survey.name : (headings[0] ?? ""))}`,
      added,
    );
  const fresh = added.filter((each) => each.row === undefined && !has(each, "plain"));
  if (fresh.some(isField) || headings.length > 0)
    return arrive("panel", `${pageOf(parent).key} panel ${label}`, added);
  const entries = fresh.filter(({ name, kind }) => name !== "" && kind !== "option");
  if (entries.length === 0 || (gone.length > 1 && !overlay)) return undefined;
  return arrive("menu", `menu ${unnumbered(entries.map(({ name }) => name).join("|"))}`, added);
}

/** The words that a screen has whichever record it shows. */
function outline({ survey, own, parent, lead }: Arrival, withHeadings = true): Set<string> {
  const around = parent?.survey;
  const shared = new Set(
    around
      ? [
          ...around.headings,
          ...around.controls.filter(({ href, area }) => href || area !== "content").map(({ name }) => name),
        ]
      : [],
  );
  const texts = [
    ...survey.captions,
    ...(withHeadings ? survey.headings : []),
    ...fixedNames(own.filter(({ area }) => area === "content")),
  ];
  const record = [survey.name, survey.overlay?.title, lead?.control.name, lead?.control.row];
  const plain = texts
    .filter((text) => !shared.has(text))
    .map((text) => record.reduce<string>(withoutText, text));
  return new Set(plain.map((text) => unnumbered(text).trim()).filter(Boolean));
}

function listTabs({ own }: Arrival): string[] {
  const tabs = own.filter(({ kind, area }) => kind === "tab" && area !== "navigation");
  return tabs.map((tab) => `${unnumbered(tab.name)} ${has(tab, "current")}`);
}

function similarity(one: Set<string>, other: Set<string>): number {
  const all = new Set([...one, ...other]);
  return all.size === 0 ? 1 : [...one].filter((text) => other.has(text)).length / all.size;
}

export function isInList({ control, siblings }: Lead): boolean {
  const isMenu = control.area !== "content" || control.kind === "tab";
  return control.row !== undefined || siblings >= (isMenu ? LONG_NAVIGATION : LONG_LIST);
}

/** Whether two screens differ only by their record, where no number in their addresses says so. */
export function isSameKind(known: FoundScreen, found: Arrival, home: string): boolean {
  if (!known.lead || !found.lead || known.kind !== found.kind) return false;
  const [listed, { control }] = [isInList(known.lead), found.lead];
  if (!listed && (known.lead.control.area !== "content" || control.kind === "tab")) return false;
  const areSiblings = known.parent === found.parent && known.lead.control.family === control.family;
  const [one, other] = [addressParts(known.survey.url), addressParts(found.survey.url)];
  if (/^(new|create|add)$/.test(other.at(-1) ?? "") || /^(new|create|add)$/.test(one.at(-1) ?? ""))
    return false;
  const differing = one.filter((part, index) => part !== other[index]).length;
  const common = one.findIndex((part, index) => part !== other[index]);
  const inOneFolder =
    common > Math.min(addressParts(home).length, one.length - 2) && common > 0 && common < other.length;
  const tabs = listTabs(known);
  if (inOneFolder && tabs.length > 1 && tabs.join() === listTabs(found).join()) return true;
  // A short table may be one of pages, whose addresses differ in more than a name.
  if (differing > 1 && found.lead.siblings < LONG_LIST && control.row !== undefined) return false;
  // A record may bring headings of its own, as a document does.
  const withHeadings = outline(known, false).size < 3;
  const words = outline(known, withHeadings);
  const share = similarity(words, outline(found, withHeadings));
  if (areSiblings && listed) {
    const isCertain = control.row !== undefined || found.lead.siblings >= LONG_NAVIGATION || common < 0;
    return share >= (inOneFolder || isCertain ? 0.4 : 0.7) && (inOneFolder || isCertain || words.size > 1);
  }
  if (!inOneFolder) return false;
  if (areSiblings) return words.size > 1 && share >= 0.7;
  return (
    !!known.isSample &&
    control.area === "content" &&
    one.length === other.length &&
    differing === 1 &&
    share >= 0.7
  );
}

/** The links of a page to the parts of the record at `folder`, such as its settings. */
function listParts({ controls }: Survey, folder: string): Set<string> {
  const parts = controls.flatMap(({ href, row, name }) => {
    const path = href === undefined || row !== undefined ? "" : addressKind(href);
    const rest = path.startsWith(`${folder}/`) ? path.slice(folder.length) : "*";
    return /\*|\/(new|create|add|import|export)$/.test(rest) ? [] : `${rest} ${unnumbered(name)}`;
  });
  return new Set(parts);
}

/** Whether two pages are the same part of two records that are known by name, as in `/projects/apollo/tasks`. */
export function isSamePart(known: Arrival, found: Arrival): boolean {
  if (known.kind !== found.kind || !/page|tab/.test(known.kind)) return false;
  const [one = [], other = []] = [known, found].map(({ survey }) => addressKind(survey.url).split("/"));
  const [at, second] = one.flatMap((part, index) => (part === other[index] ? [] : index));
  if (one.length !== other.length || at === undefined || second !== undefined) return false;
  const [folder = "", otherFolder = ""] = [one, other].map((parts) => parts.slice(0, at + 1).join("/"));
  // The sections of an app may be built alike, and its navigation leads from one to the other.
  const isSection = known.survey.controls.some(
    ({ area, href }) =>
      area === "navigation" && href !== undefined && `${addressKind(href)}/`.startsWith(`${otherFolder}/`),
  );
  const parts = listParts(known.survey, folder);
  const words = ({ survey: { captions, controls } }: Arrival): Set<string> =>
    new Set([...captions, ...fixedNames(controls.filter(({ area }) => area === "content"))].map(unnumbered));
  return (
    !isSection &&
    parts.size >= MIN_PARTS &&
    similarity(parts, listParts(found.survey, otherFolder)) >= 0.7 &&
    similarity(words(known), words(found)) >= 0.5
  );
}

/** Whether a page was found before by another way. The start page often has a second address. */
export function isSameView(known: FoundScreen, { kind, survey }: Arrival): boolean {
  const view = ({ name, title, headings, controls }: Survey): string =>
    unnumbered(
      [name, title, ...headings, ...fixedNames(controls.filter(({ area }) => area === "content"))].join("|"),
    );
  const isSamePlace =
    addressKind(known.survey.url) === addressKind(survey.url) ||
    (!known.parent && known.survey.controls.length === survey.controls.length && survey.headings.length > 0);
  return kind === "page" && known.kind === "page" && isSamePlace && view(known.survey) === view(survey);
}
