import { actsByAddress, mayNameDeed, namesDeed, toWords } from "../../driver/index.js";
import type { Survey, SurveyedControl } from "../../driver/targets/index.js";
import { addressKind } from "./addresses.js";
import { has, type Lead } from "./screen.js";

/** By reason, what a summary says of the controls that were left out for it. */
export const REASONS = {
  acts: "may change something",
  request: "sends a request of unknown effect",
  dialog: "may confirm a dialog",
  outside: "leads out of the app",
  download: "is a download",
  alike: "leads to more of the same",
  failed: "could not be followed",
  depth: "is past --max-depth",
  screens: "is past --max-screens",
  time: "is past --max-time",
};
export type Reason = keyof typeof REASONS;

export interface Refusal {
  reason: Reason;
  detail?: string;
}

/** The app's address, and the test for its origins. */
export interface AppBounds {
  home: string;
  inApp(url: string): boolean;
}

const FILE =
  /\.(pdf|zip|gz|tgz|tar|7z|csv|tsv|xlsx?|docx?|pptx?|txt|xml|rss|atom|ics|png|jpe?g|gif|svg|mp[34]|exe|dmg)$/i;
const ANSWER =
  /^(ok(ay)?|yes|no|sure|continue|proceed|go ahead|do it|done|save|(i )?agree|got it|allow|ja|nein|weiter|speichern|oui|non|continuer|enregistrer|si|sim|continuar|guardar|salvar|salva|opslaan|да|нет|сохранить|はい|いいえ|保存|儲存|是|否|继续|繼續|예|네|확인|저장)( |$)/;
const CLOSING =
  /^(close|cancel|no|skip|not now|later|maybe later|no thanks|schliessen|schließen|abbrechen|nein|fermer|annuler|non|cerrar|cancelar|fechar|chiudi|annulla|sluiten|закрыть|отмена|閉じる|キャンセル|关闭|關閉|取消|닫기|취소)( (dialog|tour|window))?$/;
const ACTING_ICON =
  /trash|\bbin\b|power|log-?out|sign-?out|exit|delete|remove|check|play|stop|times|xmark|close|save/i;
const PAGER =
  /^((go to )?(next|previous|prev|first|last|older|newer|load more|show more|today)( (page|day|week|month|year|posts|entries))?|(go to )?(page )?\d+|zuruck|suivant|precedent|siguiente|anterior|次へ|前へ|[上下]一[页頁]|다음|이전)$/;
const LANGUAGES = "en de fr es pt it nl pl ru uk tr sv cs ja ko zh ar he".split(" ");
const LANGUAGE_NAMES = new Set([
  ...LANGUAGES.map((tag) => plainWords(new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? "")),
  "繁體中文",
  "简体中文",
]);
/** A longer text on a link is the title of what it leads to. */
const MAX_COMMAND_WORDS = 4;

function plainWords(text: string): string {
  return toWords(text).join(" ");
}

export function closesDialog({ name }: SurveyedControl): boolean {
  return CLOSING.test(plainWords(name)) || /^[×✕✖]$/.test(name);
}

/** The button that closes a dialog and answers nothing. */
export function findCloser({ controls }: Survey): SurveyedControl | undefined {
  return controls.find(
    (each) =>
      has(each, "inOverlay") &&
      closesDialog(each) &&
      each.href === undefined &&
      !has(each, "submits", "sendsMethod", "dangerous") &&
      toWords(each.name)[0] !== "no",
  );
}

function saysItActs(control: SurveyedControl): boolean {
  const { name, aliases, icons, href } = control;
  const words = toWords(name);
  const isTitle = href !== undefined && words.length > MAX_COMMAND_WORDS;
  const texts = isTitle ? [words.slice(0, 2).join(" ")] : [name, ...(control.kind === "tab" ? [] : aliases)];
  const opens = has(control, "opensPopup") || control.kind === "expander";
  const isDeed = (text: string): boolean =>
    namesDeed(opens || /menu|nav|sidebar|drop|panel/i.test(text) ? text.replace(/toggler?/gi, "") : text);
  const isWordless = !/\p{L}/u.test(name);
  return (
    texts.some(isDeed) ||
    (!isTitle && ANSWER.test(plainWords(name))) ||
    (href === undefined && closesDialog(control)) ||
    (isWordless && icons.some((icon) => ACTING_ICON.test(icon) || isDeed(icon)))
  );
}

/** "Archive" is a section in the navigation, and a deed beside a record. */
function actsWhereItStands(control: SurveyedControl): boolean {
  const { name, href, kind, area, row } = control;
  if (!mayNameDeed(name) || kind === "tab" || kind === "expander") return false;
  if (href === undefined) return area !== "navigation" || toWords(name).length > 1;
  if (toWords(name).length > MAX_COMMAND_WORDS) return false;
  return row !== undefined || href.includes("?") || addressKind(href).includes("*");
}

function refuseAddress(control: SurveyedControl, href: string, app: AppBounds): Reason | undefined {
  if (!app.inApp(href)) return "outside";
  const { pathname, search } = new URL(href);
  if (has(control, "downloads") || FILE.test(pathname) || /\/download\b/.test(pathname)) return "download";
  // Only a link that acts needs a token against forgery.
  const hasToken = /[?&]_?(\w*(csrf|xsrf|nonce)\w*|sesskey|(authenticity_)?token)=/i.test(search);
  return hasToken || actsByAddress(href, app.home, true) ? "acts" : undefined;
}

/** Why a control must not be worked, if it must not. */
export function findRefusal(control: SurveyedControl, app: AppBounds): Reason | undefined {
  const byAddress = control.href === undefined ? undefined : refuseAddress(control, control.href, app);
  if (byAddress) return byAddress;
  const words = plainWords(control.name);
  if (has(control, "sendsMethod", "asksFirst", "dangerous", "submits", "changesLanguage")) return "acts";
  if (saysItActs(control) || actsWhereItStands(control) || LANGUAGE_NAMES.has(words)) return "acts";
  const isRecord = control.row !== undefined || /^\d{3,}$/.test(words);
  const pages =
    has(control, "pages") ||
    (PAGER.test(words) && !isRecord) ||
    /\b(per|pro|par|por) (page|seite|pagina)$/.test(words) ||
    /^[‹›«»<>←→]+$/.test(control.name);
  return pages && control.kind !== "tab" ? "alike" : undefined;
}

const OPENS =
  /^(new|add|edit|view|open|show|details?|more|manage|about|help|info|preview|profile|account|history|overview|dashboard|home|neue?[rs]?|bearbeiten|anzeigen|einstellungen|nouveau|nouvelle|modifier|voir|nuev[oa]|editar|ver|nov[oa]|nuov[oa]|modifica)( |$)|^\p{L}{3,}[^su]s$|settings$|details$|詳細|編集|設定|新規|详情|詳情|编辑|編輯|设置|查看|檢視|新增|新建|상세|편집|설정/u;

/** Whether a control's role or words say that it shows something, so that what its script fetches is data. */
export function onlyShows({ control, siblings }: Lead): boolean {
  const { kind, name, row, area } = control;
  const isRow = kind === "item" && row !== undefined && name === row;
  const isEntry =
    area === "navigation" && (control.href !== undefined || (siblings > 1 && toWords(name).length === 1));
  return (
    isRow || isEntry || kind === "expander" || has(control, "opensPopup") || OPENS.test(plainWords(name))
  );
}
