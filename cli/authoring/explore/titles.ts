import { findSentenceLanguage, type SentenceLanguage } from "../../manifest/sentence-keys.js";
import { REDACTED } from "../../secrets/spans.js";
import { addressKind, addressParts } from "./addresses.js";
import { isInList } from "./identity.js";
import { type FoundScreen, has, type Lead, type LocalScreen, lineage } from "./screen.js";

const WORDS: Record<SentenceLanguage, [overview: string, details: string, menu: string, separator: string]> =
  {
    en: ["Overview", "Details", "Menu", ": "],
    de: ["Übersicht", "Details", "Menü", ": "],
    es: ["Vista general", "Detalles", "Menú", ": "],
    fr: ["Vue d’ensemble", "Détails", "Menu", " : "],
    it: ["Panoramica", "Dettagli", "Menu", ": "],
    pt: ["Visão geral", "Detalhes", "Menu", ": "],
    ja: ["概要", "詳細", "メニュー", "："],
    ko: ["개요", "상세 정보", "메뉴", ": "],
    "zh-Hant": ["總覽", "詳細資料", "選單", "："],
    "zh-Hans": ["概览", "详情", "菜单", "："],
  };
const LONGEST_TITLE = 60;
/** The words of an identifier that say what the control is, and not where it leads. */
const FILLER = /^.*\bui |\b(button|btn|link|tab|icon|open|show|trigger|nav|header)\b ?/g;

/** The app's words as a title, or nothing where they would make none. */
function usable(text: string | undefined): string | undefined {
  const title = text
    ?.replace(/\{\{/g, "{ {")
    .replace(/\s*(\(\d+\+?\)|…|\.\.\.|:)$/, "")
    .trim();
  return title && /\p{L}/u.test(title) && title.length <= LONGEST_TITLE && !title.includes(REDACTED)
    ? title.replace(/^\p{Ll}(?=[\p{Ll} ]*$)/u, (first) => first.toUpperCase())
    : undefined;
}

function fromIdentifier(name: string | undefined): string | undefined {
  const words = name
    ?.replace(/\.\w+$/, "")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[-_\d\s]+/g, " ")
    .toLowerCase()
    .replace(FILLER, "")
    .trim();
  return usable(words?.replace(/^./, (first) => first.toUpperCase()));
}

/** Names the screens in one locale. `localize` gives a screen as that locale shows it. */
export class Titles {
  private readonly words: (typeof WORDS)[SentenceLanguage];

  constructor(
    private readonly screens: FoundScreen[],
    locale: string,
    private readonly localize: (screen: FoundScreen) => LocalScreen = (screen) => screen,
  ) {
    this.words = WORDS[findSentenceLanguage(locale) ?? "en"];
  }

  /** Where two screens have one name, each also says where it is. */
  title(screen: FoundScreen): string {
    const name = this.name(screen);
    const twins = this.screens.filter((other) => other.kind !== "menu" && this.name(other) === name);
    const owner = this.owner(screen);
    if (twins.length < 2 || !owner || (twins[0] === screen && screen.kind === "page")) return name;
    const label = this.label(screen);
    const place = owner.parent || screen.kind !== "page" ? this.name(owner) : this.section(screen);
    if (place !== name && place !== this.words[0]) return this.join(place, name);
    return label && !name.includes(label) ? this.join(name, label) : name;
  }

  /** The group or the entry of the navigation under which a screen is found. */
  section(screen: FoundScreen): string {
    const [start = screen, top] = lineage(screen);
    const entry = top && this.localize(top).moves.at(-1)?.control;
    const hasNavigation = start.own.some(({ area }) => area === "navigation");
    const isOwn =
      top?.lead &&
      entry &&
      (entry.area !== "content" || (top.kind === "page" && !this.isRecord(top) && !hasNavigation));
    if (isOwn) return usable(entry.group) ?? this.label(top) ?? this.name(top);
    return usable(this.startEntry(start)?.group) ?? this.name(start);
  }

  private startEntry(start: FoundScreen) {
    const { controls, url } = this.localize(start).survey;
    const entries = controls.filter(
      ({ area, name, href }) => area === "navigation" && usable(name) && !/#[^/!]/.test(href ?? ""),
    );
    return (
      entries.find((each) => has(each, "current") && each.kind !== "item") ??
      entries.findLast(({ href }) => href !== undefined && addressKind(href) === addressKind(url))
    );
  }

  private join(place: string, name: string): string {
    return place === name || name.startsWith(place + this.words[3])
      ? name
      : `${place}${this.words[3]}${name}`;
  }

  private label(screen: FoundScreen): string | undefined {
    const { moves, survey } = this.localize(screen);
    const control = moves.at(-1)?.control;
    // An icon may get its words once its screen is shown.
    const worded = survey.controls.find(
      ({ href, name }) => href !== undefined && href === control?.href && usable(name),
    );
    return usable(control?.name) ?? usable(worded?.name);
  }

  /** The screen that a reader opens this one from. */
  private owner(screen: FoundScreen): FoundScreen | undefined {
    return lineage(screen)
      .slice(0, -1)
      .findLast(({ kind }) => kind !== "menu" && kind !== "tab");
  }

  private isRecord(screen: FoundScreen): boolean {
    const { lead, isSample, kind, survey, parent } = screen;
    if (!lead || !parent || kind === "tab") return false;
    // A table may also be a list of pages, each of its own kind.
    if (kind === "page" && addressKind(survey.url) !== addressKind(parent.survey.url))
      return (
        !!isSample ||
        (addressKind(survey.url).includes("*") && (lead.control.area === "content" || isInList(lead)))
      );
    const isRepeated = lead.control.row !== undefined || (lead.namesakes > 2 && lead.control.name !== "");
    return !!isSample || isRepeated || (parent.kind === "menu" && this.isRecord(parent));
  }

  /** Whether a text names none of the records on the way to a screen. */
  private isGeneral(screen: FoundScreen, text: string): boolean {
    const records = lineage(screen).flatMap((each) => {
      const control = this.localize(each).moves.at(-1)?.control;
      if (!control || !each.parent || !this.isRecord(each)) return [];
      const isCommand = (each.lead?.namesakes ?? 0) > 1 || each.parent.kind === "menu";
      const slug = each.kind === "page" ? addressParts(each.survey.url).slice(-1) : [];
      // The name of a card is in its heading.
      return [
        each.isSample && !isCommand ? slug : [],
        control.row ?? (isCommand ? this.localize(each.parent).survey.headings.slice(1) : control.name),
      ].flat();
    });
    return !records.some((record) => record !== "" && text.includes(record));
  }

  private name(screen: FoundScreen): string {
    const owner = this.owner(screen);
    if (!owner || !screen.lead) return this.startName(screen);
    const { kind, lead } = screen;
    const { survey, moves } = this.localize(screen);
    const label = this.label(screen);
    const title = usable(survey.overlay?.title);
    const isNumbered = this.isRecord(screen) && (screen.isSample || /\d/.test(title ?? ""));
    if (kind === "dialog" && title && !isNumbered && this.isGeneral(screen, title)) return title;
    if (this.isRecord(screen)) return this.recordName(screen, lead, owner);
    // The arrow that unfolds a group has a name only for screen readers.
    const group = lead.control.aliases.includes(lead.control.name) ? moves.at(-1)?.control?.group : undefined;
    if (kind === "menu") return usable(group) ?? label ?? this.words[2];
    const fallback =
      fromIdentifier(lead.control.aliases[0]) ??
      fromIdentifier(addressParts(survey.url).at(-1)) ??
      this.words[1];
    if (kind === "dialog") return label ?? fallback;
    if (kind !== "page") return this.under(owner, label ?? fallback);
    const isOwnName = survey.name !== this.localize(owner).survey.name && this.isGeneral(screen, survey.name);
    const heading = usable(isOwnName ? survey.name : undefined);
    const isEntry = lead.control.area === "navigation" || lead.control.row === lead.control.name;
    return (isEntry ? (label ?? heading) : (heading ?? label)) ?? fallback;
  }

  private startName(start: FoundScreen): string {
    const { name, title, headings, controls } = this.localize(start).survey;
    const isBrand =
      title.includes(name) && ![...headings, ...controls.map((each) => each.name)].includes(name);
    return usable(this.startEntry(start)?.name) ?? usable(isBrand ? undefined : name) ?? this.words[0];
  }

  /** One record stands for all, so its own name is no title. The command that opened it may be. */
  private recordName(screen: FoundScreen, { control, namesakes }: Lead, owner: FoundScreen): string {
    const label = this.label(screen) ?? "";
    const isPart =
      this.isRecord(owner) &&
      !screen.isSample &&
      control.row === undefined &&
      !addressKind(screen.survey.url).endsWith("*");
    const isCommand =
      (namesakes > 1 || screen.parent?.kind === "menu" || isPart) &&
      !/^(view|open|show|more)\b/i.test(label) &&
      label !== "";
    const isNamed = isCommand && (isPart || this.isGeneral(screen, label));
    const list = screen.parent?.kind === "tab" && !isNamed ? screen.parent : owner;
    return this.under(list, isNamed ? label : this.words[screen.kind === "menu" ? 2 : 1]);
  }

  /** "Overview" says nothing of where a screen is. */
  private under(owner: FoundScreen, name: string): string {
    const place = this.name(owner);
    return place === this.words[0] ? name : this.join(place, name);
  }
}
