import type { Box } from "../../../report/problem.js";

/** A stretch of visible text with one look. */
export interface TextPiece {
  text: string;
  box: Box;
  fontSize: number;
  bold?: boolean;
  /** Grey or faint, as hints are. */
  muted?: boolean;
  /** What its markup or its own background makes of it. */
  mark?: "heading" | "label" | "badge" | "key";
}

const COUNT = /^[([]?[+\d][\d.,\s/]*[kKM+%]?[)\]]?$/;
const MODIFIER =
  "(?:(?:Ctrl|Control|Strg|Cmd|Command|Alt|Option|Shift|Meta|Mod)\\s?[+-]\\s?|[⌘⌃⌥⇧]\\s?\\+?\\s?)";
const KEY = "F\\d\\d?|Enter|Return|Tab|Space|Esc|Del|Delete|Backspace|Up|Down|Left|Right|Home|End|\\S";
const COMBINATION = `${MODIFIER}+(?:${KEY})`;
const SHORTCUT = new RegExp(`^(?:${COMBINATION}|F\\d\\d?|Esc|Del|[⌘⌃⌥⇧⌫↵⏎]+)$`, "i");
const REQUIREMENT =
  "optional|required|facultatif|obligatoire|opcional|opzionale|選填|选填|必填|任意|必須|선택|필수";
const SUFFIX = new RegExp(
  `\\s*[(（[](?:(?:total:? )?\\d[\\d.,]*[k+]?(?: (?:new|unread|open|selected|items?|results?|total))?|${COMBINATION}|F\\d\\d?|Esc|${REQUIREMENT})[)）\\]]$|\\s+${COMBINATION}$|\\s+[·•]\\s+\\d+(?: \\w+)?$|\\s*(?:[*:：…]|\\.{2,})$`,
  "i",
);
const ARROWS = /^[*＊\s▾▼▸▶►▴▲⌄‹«←✓✔+＋]+(?=\p{L})|(?<=[\p{L}\p{N})])[\s▾▼▸▶►▴▲⌄›»→↗↑↓]+$/gu;
const STATE =
  /^(on|off|yes|no|true|false|(en|dis)abled|(in)?active|ein|an|aus|ja|nein|oui|non|(dés)?activé|s[íì]|sim|não|(des)?activado|(des)?ativado|開|關|开|关|開啟|關閉|开启|关闭|是|否|オン|オフ|はい|いいえ|켜짐|꺼짐|켬|끔|예|아니[오요])$/i;
const ANSWER = /^(\d+|n\/a|none|other|maybe|always|never|sometimes|(strongly )?(dis)?agree|neutral)$/i;
const MOMENT =
  /\b(ago|just now|yesterday)$|^(now|today|yesterday|tomorrow)\b|^(vor|il y a|hace|há) \d|\d.*(前|전| fa)$|\d\d?:\d\d|\d[-/.]\d\d?[-/.]\d|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.? \d|^\d\d? (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const AMOUNT = /^[^\p{L}]*\d[^\p{L}]*(\p{L}{1,3})?$/u;

/** More than a sign or an initial. The first test spares most pages the compiling of the second. */
export function hasWords(text: string): boolean {
  return /[a-z].*[a-z]/i.test(text) || /\p{L}.*\p{L}|\p{Ideographic}|\p{Script=Hangul}/u.test(text);
}

/** "On" or "Disabled": what a switch shows of its state. */
export function isStateWord(text: string): boolean {
  return STATE.test(text);
}

/** "Active" or "Enabled" may be the state of a switch, but is its name when it has no other. */
export function canNameSwitch(text: string): boolean {
  return /^(enabled|disabled|active|inactive|activé|activado|ativado)$/i.test(cleanName(text));
}

/** "Yes" or "Other": a choice that means nothing without its question. */
export function isBareAnswer(text: string): boolean {
  return STATE.test(text) || ANSWER.test(text);
}

/** "37", "1.2k" or "0/200", but not a year or an order's number. */
export function isCount(text: string): boolean {
  return COUNT.test(text) && !/^\d{4,}$/.test(text);
}

/** A time or an amount, which differs on the reader's screen. */
export function looksLikeData(text: string): boolean {
  return MOMENT.test(text) || AMOUNT.test(text);
}

/** Without the count, shortcut, arrow, required mark, ellipsis or full stop that is written into a label. */
export function cleanName(text: string): string {
  let name = text.trim();
  for (let before = ""; name !== before; ) {
    before = name;
    name = name.replace(SUFFIX, "").replace(ARROWS, "").trim() || name;
  }
  const abbreviated = /(^|[\s.])(\p{Lu}\p{L}{0,2}|etc|\p{L})\.$/u.test(name);
  return abbreviated ? name : name.replace(/(?<=.)[.。]$/, "");
}

/** The piece that catches the eye: a heading or label, else the largest, boldest and darkest; of equals, the first. */
export function mostProminent<Piece extends TextPiece>(pieces: Piece[]): Piece | undefined {
  const weight = ({ mark, fontSize, bold, muted }: Piece): number =>
    (mark === "heading" || mark === "label" ? 100 : 0) + fontSize + (bold ? 2.5 : 0) - (muted ? 2 : 0);
  // A later piece must stand out clearly, since a name usually comes first.
  return pieces.reduce<Piece | undefined>(
    (best, piece) => (!best || weight(piece) > weight(best) + 1 ? piece : best),
    undefined,
  );
}

/** The pieces that could be a name: no counts, shortcuts, badges or times, unless there is nothing else. */
export function nameCandidates<Piece extends TextPiece>(pieces: Piece[]): Piece[] {
  const tests: ((piece: Piece) => boolean)[] = [
    ({ text }) => /[\p{L}\p{N}]/u.test(text),
    ({ text }) => !COUNT.test(text),
    ({ text, mark }) => mark !== "key" && !SHORTCUT.test(text),
    ({ text }) => !MOMENT.test(text),
    ({ text }) => hasWords(text),
    ({ mark }) => mark !== "badge",
    ({ text }) => !looksLikeData(text),
  ];
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), pieces);
}

/** The name among the texts on a control or in a label. */
export function chooseName(pieces: TextPiece[]): string {
  const candidates = nameCandidates(pieces);
  // In "Sort by: Newest", the rest is the value.
  const [first] = candidates;
  const chosen = first && /[:：]$/.test(first.text) ? first : mostProminent(candidates);
  return cleanName(chosen?.text ?? "");
}

/** An accessible name or a tooltip, without the state or advice that follows the name. */
export function nameInHiddenText(text: string): string {
  const name = cleanName(text.split(/[,;:.] |;| [-–—] |[，；：。]/)[0] ?? "");
  const isIdentifier = /^[a-z\d]+([-_.][a-z\d]+|[A-Z][a-z]+)+$/.test(name);
  return isIdentifier ? "" : name;
}

const EXAMPLE_FOLLOWS =
  /[\s,(（]*(\be\.\s?g\b|\beg[.:]|\bex[.:]|\bfor example\b|\bexample:|\bsuch as\b|\bz\.\s?B\.|\bp\. ?e[jx]\.|例如|例[:：）]|예[:)]).*/i;
const PROMPT =
  /^((please )?(select|choose|pick|input|enter|type)( (one|here|text|something|an? (option|value|item)))?|(請|请)(選擇|选择|輸入|输入)|(選択|入力)してください)$/i;
const SEARCH = /^(search|filter|find|such|recherch|busca|cerca|pesquis|搜|検索|검색)/i;

export function isSearchPrompt(text: string): boolean {
  return SEARCH.test(text);
}

/** A placeholder is a name unless it is an example, a format, or a prompt that fits any field. */
export function nameInPlaceholder(placeholder: string, accessibleName = ""): string {
  const name = cleanName(placeholder.replace(EXAMPLE_FOLLOWS, "").replace(/\s*[(（].*[)）]\s*$/, ""));
  const isExample = /[\d@<>=*"{}|\\_]|:\/\/|\w[.:]\w|^\/|\b(yyyy|dd|hh|xxx+)\b|^(john|jane|acme|my-)\b/i.test(
    name,
  );
  if (!hasWords(name) || isExample || PROMPT.test(name) || name.length > 60) return "";
  // Beside an accessible name that it has no word in common with, "Lisbon" is an example of "City".
  const words = accessibleName.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  const agrees = words.length === 0 || words.some((word) => name.toLowerCase().includes(word));
  return agrees || SEARCH.test(name) ? name : "";
}

/** "Edit Rooibos" in the Rooibos row is "Edit", once the sentence names the row. */
export function withoutPlaceName(name: string, place: string): string {
  const at = place ? name.lastIndexOf(place) : -1;
  if (at <= 0) return name;
  return name.slice(0, at).replace(/(\s+(for|of|on|to|from))?[\s"“'‘:]*$/i, "") || name;
}
