import { stablePath } from "../../record/stable.js";
import { mayNameDeed, namesDeed, toWords } from "./acting-words.js";

const STATIC_FILE =
  /\.(m?[jt]sx?|cjs|vue|svelte|map|s?css|less|wasm|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|eot|mp[34]|webm|md)$/i;
/** The parameters that say what to do, as in `?action=delete`. */
const COMMAND_KEY = /^_?(a|act|action|do|op|operation|cmd|command|task|method|mode|event|func|function)$/i;
const RECORD_KEY = /^(id|uid|uuid|key|item)$|(_id|Id)$/;
/** As a page, such an address is a form. As a script's request, it is the form's effect. */
const SAVES = /^(add|create|save|update|set|insert|increment|decrement|run|reorder|rename)$/;
/** A longer part of an address is a title, such as `how-to-delete-a-page`. */
const MAX_WORDS = 3;

export function isStaticFile(url: string): boolean {
  return STATIC_FILE.test(new URL(url).pathname);
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A year is no record: `/archive/2024` is a screen. */
function isRecordId(part = ""): boolean {
  return stablePath(`/${part}`) === "/*" && !/^(19|20)\d\d$/.test(part);
}

/**
 * Whether an address says that a GET of it changes something. `isPage` is false for what a script asks for. The parts
 * that `home` has too say nothing.
 */
export function actsByAddress(address: string, home: string, isPage: boolean): boolean {
  const url = new URL(address);
  if (isStaticFile(address) || (!isPage && /\.html?$/.test(url.pathname))) return false;
  const [route = "", hashQuery] = /^#[/!]/.test(url.hash) ? url.hash.split("?") : [];
  const own = new URL(home).pathname.split("/");
  const parts = `${url.pathname}/${route}`
    .split("/")
    .filter((part) => part !== "" && !own.includes(part))
    .map(decode);
  const query = [...url.searchParams, ...new URLSearchParams(hashQuery)];
  const commands = query.flatMap(([key, value]) => (COMMAND_KEY.test(key) ? value : []));
  const switches = query.flatMap(([key, value]) => (/^(0|false|no)$/.test(value) ? [] : key));
  const isShort = (text: string): boolean => toWords(text.replace(/\.\w+$/, "")).length <= MAX_WORDS;
  if ([...parts, ...commands].some((text) => isShort(text) && namesDeed(text))) return true;
  if (switches.some((key) => toWords(key).length === 1 && namesDeed(key)) || commands.some(mayNameDeed))
    return true;
  const last = parts.findLast((part) => !isRecordId(part)) ?? "";
  if (!isPage && [last, ...commands].some((text) => SAVES.test(toWords(text)[0] ?? ""))) return true;
  const ofRecord = parts.slice(-2).some(isRecordId) || query.some(([key]) => RECORD_KEY.test(key));
  return ofRecord && isShort(last) && mayNameDeed(last);
}
