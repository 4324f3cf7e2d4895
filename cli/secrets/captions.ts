/** What the caption of a random string says that it is. */
export type CaptionKind = "credential" | "identifier";

/** A line of text above a string. A `term` is marked up as a caption, so nothing above it speaks of that string. */
export interface LineAbove {
  text: string;
  term?: boolean;
}

/** All that a page says of one string. */
export interface Surroundings {
  /** On its own line. */
  before: string;
  after: string;
  /** Its field's label, its column's heading and its element's names, the most telling first. */
  labels: string[];
  /** The nearest first. */
  above: LineAbove[];
}

const words = (list: string): string =>
  `(?<![a-zà-ÿ])(?:${list.replaceAll(" ", "|").replaceAll("_", " ")})s?(?![a-zà-ÿ])`;

const CREDENTIAL = [
  words("(?:api|auth|access)?(?:token|key|secret) password passwd passphrase credential bearer pat"),
  words(
    "(?:recovery|backup|access|activation|setup)_code clé jeton mot_de_passe clave contraseña chave senha chiave",
  ),
  "schlüssel|passwort|トークン|キー|シークレット|パスワード|令牌|密钥|密鑰|金鑰|權杖|密码|密碼|토큰|비밀번호|키|токен|ключ|пароль",
].join("|");
const IDENTIFIER = [
  words(
    "(?:public|publishable|site|primary|foreign|partition|sort|row|cache|object|idempotency|issue|project|routing|translation|ssh|gpg|host)_key",
  ),
  words(
    "(?:page|next|continuation)_token id identifier uuid guid sid commit hash sha\\d* md5 checksum digest etag",
  ),
  words(
    "fingerprint thumbprint revision version build order invoice number no reference ref serial tracking transaction",
  ),
  words("request trace address file name account workspace tenant organi[sz]ation customer user device"),
  "公開鍵|公開キー|公钥|公鑰|コミット|ハッシュ|番号|提交|哈希|编号|編號|订单|訂單",
].join("|");
/** What may stand between a noun and the string that it names. */
const LINK =
  "(?: (?:is|was|has been|created|generated|copied|ready|successfully|value|text|input|field|below|here|for(?: \\S+){1,2}|ist|est|es))*|[はが是为為]";
const CAPTION = new RegExp(`(?:(${IDENTIFIER})|${CREDENTIAL})(?:${LINK})$`);
const IN_SENTENCE = new RegExp(
  `${words("(?:your|this|these|new|following|api|secret|access|private)(?:_\\S+){0,2}_(?:token|key|secret|password|credential) (?:recovery|backup)_code")}|トークン|キー|令牌|密钥|金鑰|權杖`,
);
const ABOUT_HASHES = new RegExp(words("commit sha\\d* checksum digest revision"));
/** A caption of this string, or another caption with its own code. A detail such as "Last used: never" is neither. */
const ENDS_SEARCH = /[:：]\s*(?:$|\S{12})/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const PLACEHOLDER = /x{4}|X{4}|0{8}|your|example|placeholder|changeme|redacted/i;

/** `X-Api-Key:`, `apiKey` and "API key (live)" all end in "api key". */
function toWords(text: string): string {
  return text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/\(.*?\)|（.*?）/g, " ")
    .toLowerCase()
    .replace(/[^\da-z\u00c0-\u1fff\u3040-\ud7ff]+/g, " ")
    .trim();
}

function readLastWords(text: string): CaptionKind | undefined {
  const found = CAPTION.exec(toWords(text.slice(-120)));
  return found ? (found[1] ? "identifier" : "credential") : undefined;
}

/** A variable's name may go on after its noun, as `SECRET_KEY_BASE` and `API_KEY_PROD` do. The last noun decides. */
function readVariable(text: string): CaptionKind | undefined {
  const [, name = ""] = /([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)["'\s:=]*$/.exec(text.slice(-120)) ?? [];
  const parts = name.split("_").map((part) => (/^(?:PASS|PWD?)$/.test(part) ? "PASSWORD" : part));
  if (/^(?:URL|URI|PATH|DIR|HOST|ARN|PREFIX|BUCKET)$/.test(parts.at(-1) ?? "")) return undefined;
  return parts.map((_, last) => readLastWords(parts.slice(0, last + 1).join(" "))).findLast(Boolean);
}

function readCaption(text: string): CaptionKind | undefined {
  // "Key 2" is the second of a pair that is rotated.
  return readLastWords(text.replace(/(?<=key|secret) ?#?\d(?=[\s:]*$)/i, "")) ?? readVariable(text);
}

function isSentence(text: string): boolean {
  return /[.!。！]/.test(text) || text.split(/\s+/).length >= 6;
}

function readAbove(lines: LineAbove[]): CaptionKind | undefined {
  for (const { text, term } of lines) {
    const named = /[.!。！]$/.test(text) ? undefined : readCaption(text);
    if (named) return named;
    if (isSentence(text)) {
      const said = toWords(text);
      if (
        IN_SENTENCE.test(said) &&
        !new RegExp(`${words("(?:public|publishable)_key (?:key|token)_id")}`).test(said)
      )
        return "credential";
    } else if (term || ENDS_SEARCH.test(text)) return undefined;
  }
  return undefined;
}

/** Whether a word switches between digits, capitals and small letters as no name, date or order number does. */
export function looksRandom(word: string): boolean {
  const switches = word.match(/[a-z](?=\d)|\d(?=[a-z])/gi)?.length ?? 0;
  const humps = word.match(/[a-z](?=[A-Z](?![a-z]{2}))/g)?.length ?? 0;
  return switches + humps >= Math.max(3, Math.min(word.length, 40) / 10);
}

/** Whether a string could be a generated key, rather than a name or an example of where a key goes. */
export function couldBeKey(text: string): boolean {
  if (PLACEHOLDER.test(text) || /\.(?:[a-z]{2,4})$/.test(text)) return false;
  const grouped = /^[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}$/.test(text) && new Set(text).size > 6;
  const unpronounceable = /^[a-z]{20,}$/i.test(text) && /[^aeiouy]{6}/i.test(text);
  return grouped || unpronounceable || looksRandom(text.replaceAll(" ", ""));
}

const SHORT_SECRET = new RegExp(
  `(?:${words("password passphrase (?:recovery|backup)_code")}|パスワード|リカバリーコード|密码|密碼|恢复码|復原碼)(?:${LINK})$`,
);

/** A password or a recovery code is too short to stand out by itself, so the caption next to it must say what it is. */
export function namesShortSecret({ before, labels, above }: Surroundings): boolean {
  const caption = above.find(({ text }) => !isSentence(text))?.text ?? "";
  const captions = /\p{L}/u.test(before) ? [before] : [...labels, caption];
  return captions.some((text) => SHORT_SECRET.test(toWords(text)));
}

export function classifyCaption(
  text: string,
  { before, after, labels, above }: Surroundings,
): CaptionKind | undefined {
  const stated = /[:：=]["'\s]*$/.test(before) ? readCaption(before) : undefined;
  const labelled = stated ?? labels.map(readCaption).find(Boolean);
  if (labelled) return labelled;
  // A commit's message, such as "Rotate the API key", stands just where a caption would.
  const near = toWords([before, after, ...above.map((line) => line.text)].join(" "));
  const isHash = /^(?:[\da-f]{40}|[\da-f]{64})$/.test(text) && ABOUT_HASHES.test(near);
  if (isHash && !above[0]?.term && !/^(your|copy|this) /.test(toWords(before || (above[0]?.text ?? ""))))
    return "identifier";
  if (toWords(before) !== "")
    return (
      readCaption(before) ??
      (/[:：]\s*$/.test(before) && isSentence(before) ? readAbove([{ text: before }]) : undefined)
    );
  if (/^is /.test(toWords(after))) return readAbove([{ text: `${after}.` }]);
  // Most UUIDs are ids, so only the line next to one can make it a key.
  return readAbove(UUID.test(text) ? above.slice(0, 1) : above);
}
