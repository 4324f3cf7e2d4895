import { cleanName, hasWords } from "./names.js";

export interface ScreenHeading {
  text: string;
  level: number;
  fontSize: number;
  /** `frame` is what stays from screen to screen: the banner, navigation, a sidebar or the footer. */
  region: "main" | "frame" | "other";
}

export interface ScreenFacts {
  title: string;
  headings: ScreenHeading[];
  /** The navigation entries that are marked as current. */
  current: string[];
  /** The navigation entries that lead to this very page. */
  linked?: string[];
}

const GREETING = /^(welcome|hello|hi|good (morning|afternoon|evening))\b.*[,!]/i;
/** "No activity" or "60 jobs" says what the screen holds now, and the reader's holds something else. */
const EMPTY_OR_COUNTED =
  /^(no|nothing|there (is|are) no|you (have no|don.t have)|\d{1,3}) \p{L}|^(keine|aucune?|nessun[ao]?|nenhuma?) |^(沒有|没有|暫無|暂无|尚無|尚无)|(ありません|없습니다)$/iu;

/** The heading of the screen's own content, else its entry in the navigation, else the first part of its title. */
export function chooseScreenName({ title, headings, current, linked = [] }: ScreenFacts): string {
  const usable = headings
    .map((heading) => ({ ...heading, text: cleanName(heading.text) }))
    .filter(({ text }) => hasWords(text) && text.length <= 60 && !GREETING.test(text))
    .filter(({ text }) => !EMPTY_OR_COUNTED.test(text) || title.includes(text));
  const inMain = usable.filter(({ region }) => region === "main");
  const parts = title
    .replace(/^\(\d+\+?\)\s*/, "")
    .split(/\s+[-–—·•/»›]\s+|\s*(?:[|｜]|::)\s*|\s+:\s+/)
    .filter(hasWords);
  const content = inMain.length > 0 ? inMain : usable.filter(({ region }) => region === "other");
  // Where headings repeat two parts of the title, the later part is the product.
  const isBrand = ({ text }: ScreenHeading): boolean =>
    parts.indexOf(text) > 0 && content.some((other) => other.text === parts[0]);
  const own = content.filter((heading) => !isBrand(heading));
  const [best, second] = own.toSorted((a, b) => b.fontSize - a.fontSize || a.level - b.level);
  // Of several equal headings, each names a card or a section, and none the screen.
  const standsAlone = best && (second?.fontSize !== best.fontSize || second.level !== best.level);
  const named = [...own, ...usable].map(({ text }) => text);
  const confirmed = current.find((entry) => named.includes(entry) || parts.includes(entry));
  if (standsAlone && best.level === 1) return best.text;
  const inTitle = parts.length > 1 ? own.find(({ text }) => parts.includes(text))?.text : undefined;
  const top = usable.find(({ level, text }) => level === 1 && text !== parts.at(-1))?.text;
  const unmarked = linked.find((entry) => parts.slice(0, -1).includes(entry));
  const name = confirmed ?? inTitle ?? current[0] ?? unmarked ?? (standsAlone ? best.text : top) ?? parts[0];
  return cleanName(name ?? best?.text ?? "");
}
