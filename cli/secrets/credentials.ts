import {
  type CaptionKind,
  classifyCaption,
  couldBeKey,
  looksRandom,
  namesShortSecret,
  type Surroundings,
} from "./captions.js";
import { matchSpans, type Span } from "./spans.js";

/** Keys that say by their own prefix what they are. */
const PREFIXED = [
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/, // AWS
  /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{30,}/, // Google
  /gh[pousr]_\w{20,}|github_pat_\w{20,}/, // GitHub
  /gl(?:pat|dt|rt|ptt|oas|ft|agent|cbt)-[\w.-]{15,}\w/, // GitLab
  /xox[abeprs]-[\w-]{10,}|xapp-\d-[\w-]{10,}/, // Slack
  /[sr]k_(?:live|test|prod)_\w{10,}|whsec_[\w+/]{16,}=*/, // Stripe
  /sk-(?:(?:proj|ant|svcacct|admin|or|live|test)-[\w-]{10,}|\w{20,})/, // OpenAI, Anthropic, OpenRouter
  /npm_[A-Za-z\d]{30,}|pypi-Ag[\w-]{40,}|rubygems_[\da-f]{40,}|dckr_pat_[\w-]{20,}/, // package registries
  /SG\.[\w-]{16,}\.[\w-]{30,}|xkeysib-[\w-]{40,}/, // SendGrid, Brevo
  /shp(?:at|ca|pa|ss)_[\da-f]{32}|sq0(?:atp|csp)-[\w-]{22,}/, // Shopify, Square
  /hf_[A-Za-z\d]{30,}|gsk_[A-Za-z\d]{40,}|r8_[A-Za-z\d]{35,}|dapi[\da-f]{32}/, // Hugging Face, Groq, Replicate, Databricks
  /do[opr]_v1_[\da-f]{64}|hv[sbr]\.[\w-]{24,}|dp\.(?:pt|st|sa)\.[\w.]{40,}|tskey-[\w-]{20,}/, // DigitalOcean, Vault, Doppler, Tailscale
  /glsa_\w{32,}|glc_[\w+/]{32,}=*|sntry[su]_[\w+/=]{40,}|NRAK-[A-Z\d]{27}/, // Grafana, Sentry, New Relic
  /lin_api_\w{32,}|ntn_\w{40,}|ATATT3[\w=-]{40,}|figd_[\w-]{30,}|PMAK-[\da-f-]{40,}/, // Linear, Notion, Atlassian, Figma, Postman
  /sbp_[\da-f]{40}|sb_secret_[\w-]{20,}|ops_eyJ[\w+/=-]{40,}|AGE-SECRET-KEY-1[A-Z\d]{50,}/, // Supabase, 1Password, age
  /eyJ[\w-]{10,}\.[\w-]{10,}(?:\.[\w-]*){0,3}(?<!\.)/, // JSON Web Token
];

const PARAMETERS =
  "(?:access|refresh|id|auth|api|private|session|reset)[_-]?token|api[_-]?key|client[_-]?secret|secret|password|passwd|x-amz-(?:signature|security-token)";

/** In each, the group is the secret. What is around it stays, so that a reader still sees where their own goes. */
const FORMATS = [
  new RegExp(`(?<![A-Za-z\\d])(${PREFIXED.map(({ source }) => source).join("|")})`, "dg"),
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----\s*((?:[\w-]+: .*\s+)*[A-Za-z\d+/=]{16}(?:[A-Za-z\d+/=\\\s]*?(?=\s*-----END)|[A-Za-z\d+/=]*(?:\s+[A-Za-z\d+/=]{16,})*))/dg,
  /\bBearer\s+((?=\S*\d)[\w.~+/=-]{15,}[\w=])/dg,
  /\bAuthorization\W{1,4}Basic\s+([A-Za-z\d+/]{8,}=*)/dgi,
  /:\/\/[^\s/:@]*:([^\s/]+)@(?=[\w[])/dg,
  new RegExp(`[?&#;](?:${PARAMETERS})=([\\w.~%+/=!*$-]{4,})`, "dgi"),
  /[?&#](?:token|key|sig|signature)=((?=[\w.~%+/=-]*\d)(?=[\w.~%+/=-]*[a-z])[\w.~%+/=-]{16,})/dgi,
  // A link that signs its holder in or sets a password.
  /:\/\/[^\s/]+\/(?:[^\s/?#]+\/){0,4}?(?:[a-z]+[_-])?(?:reset|invite|invitation|accept|verify|confirm|magic|activate)(?:[_-][a-z]+)?\/(?:\w{1,12}\/)?((?=[\w-]*(?=[a-z]*\d)[a-z\d]{12})[\w-]{20,})/dgi,
  // A password on a command line.
  /\bcurl\b(?:.|\\\n){0,400}?\s(?:-u|--user)[ =]["']?[^\s:]*:([^\s"']{4,})/dg,
  /\b(?:(?:docker|podman|helm registry|az|oc) login|sshpass)\b[^\n&;|]{0,200}?\s-p ["']?([^\s"'$][^\s"']{3,})/dg,
  /\b(?:mysql|mysqldump|mariadb) [^\n&;|]{0,200}?(?<=\s)-p["']?([^\s"']{4,})/dg,
  /\bredis-cli\b[^\n&;|]{0,200}?\s-a ["']?([^\s"']{4,})/dg,
  /\b(?:AccountKey|SharedAccessKey)=([A-Za-z\d+/]{20,}=*)/dg,
  /(?:hooks\.slack\.com\/services\/\w+\/\w+|discord(?:app)?\.com\/api\/webhooks\/\d+)\/([\w-]{16,})/dg,
];

/** What documentation writes where a key goes, and what is masked already. */
const STAND_INS = [
  /^(?:[<[{].*[>\]}]|\$\{.*\}|\$[A-Z_]+|[A-Z]+(?:_[A-Z]+)+)$/,
  /^(?:pass|password|passwd|pwd|token|secret|true|false|null|undefined)$/i,
  /(?:^|[\W_])your(?:[_-]|[a-z]*$)/i,
  /(?:^|[\W_]|AKIA|AIza)(?:x{4,}|[*•.…]{3,}|0{12,})$/i,
];

const CANDIDATE =
  /(?<![\w./+@-])(?:[A-Z2-7]{4}(?: [A-Z2-7]{4}){3,}\b|[\w+/][\w.+/~-]{14,}[\w+/-]={0,2}(?![\w@/-]))/g;
/** A string with none of these can hold no credential. */
const HINT = /[\w.+/~-]{16}|[A-Z2-7]{4} [A-Z2-7]{4} |:\/\/|[?&#;][\w-]+=|Basic\s|\s--?[upa]/;
const SHORT_HINT =
  /pass(?:word|phrase)|(?:recovery|backup) code|パスワード|リカバリー|密[码碼]|恢复码|復原碼/i;
const SHORT_CANDIDATE = /(?<=^|[\s:：])(?:\d{4,5}[ -]\d{4,5}|[!-~]{7,40}[^\s.,;])(?=[.,;]?(?:\s|$))/g;

export function mayHoldCredential(text: string): boolean {
  return HINT.test(text) || SHORT_HINT.test(text);
}

/** What a page's markup says of a part of its text. Nothing, for a part that cannot be a credential. */
export type Describe = (span: Span) => Pick<Surroundings, "labels" | "above"> | undefined;

function surroundings(text: string, span: Span, describe: Describe): Surroundings | undefined {
  const markup = describe(span);
  const before =
    text
      .slice(Math.max(0, span.start - 200), span.start)
      .split("\n")
      .at(-1) ?? "";
  const [after = ""] = text.slice(span.end, span.end + 80).split("\n");
  return markup && { before, after, ...markup };
}

function randomStrings(text: string, describe: Describe): (Span & { naming?: CaptionKind })[] {
  return matchSpans(text, CANDIDATE).flatMap((span) => {
    const found = text.slice(span.start, span.end);
    const around = couldBeKey(found) && surroundings(text, span, describe);
    return around ? { ...span, naming: classifyCaption(found, around) } : [];
  });
}

function shortSecrets(text: string, describe: Describe): Span[] {
  return matchSpans(text, SHORT_CANDIDATE).filter((span) => {
    const found = text.slice(span.start, span.end);
    const random = looksRandom(found) || /^(?:\d{8,10}|[\da-f]{4,5}[ -][\da-f]{4,5})$/.test(found);
    const around = random && !/@.*\.|\/\/|^\d\d?[./]\d/.test(found) && surroundings(text, span, describe);
    return !!around && namesShortSecret(around);
  });
}

const noMarkup: Describe = () => ({ labels: [], above: [] });

/** What is plainly a credential: a known format, or a random string that the words around it call a token or key. */
export function findCredentials(text: string, describe = noMarkup): Span[] {
  if (!mayHoldCredential(text)) return [];
  const formatted = FORMATS.flatMap((format) => [...text.matchAll(format)]).flatMap(
    ({ 1: found = "", indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      return STAND_INS.some((standIn) => standIn.test(found)) ? [] : { start, end };
    },
  );
  const short = SHORT_HINT.test(text) ? shortSecrets(text, describe) : [];
  const named = randomStrings(text, describe).filter(({ naming }) => naming === "credential");
  return [...formatted, ...short, ...named.map(({ start, end }) => ({ start, end }))];
}

/** Long strings of mixed case, which may be keys or ids, and which the page does not call either. */
export function findUnnamedKeys(text: string, describe = noMarkup): Span[] {
  return randomStrings(text, describe).filter(
    ({ start, end, naming }) =>
      !naming && /^(?=.*\d.*\d)(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d]{32,}$/.test(text.slice(start, end)),
  );
}
