/** Verbs that apps use for one another. A label that moves from one group to another names another action. */
const SENSES = {
  add: "add create new 新增 建立 新建 创建 添加 追加 作成",
  edit: "edit modify change 編輯 修改 编辑 編集",
  remove: "delete remove discard erase trash destroy purge wipe 刪除 移除 删除 削除",
  clear: "clear reset 清除 重設 重置 リセット クリア",
  cancel: "cancel close dismiss 取消 關閉 关闭 キャンセル 閉じる",
  enter: "signin login logon 登入 登录 ログイン サインイン",
  leave: "signout logout logoff 登出 退出 ログアウト サインアウト",
  join: "signup register 註冊 注册",
  export: "export download 匯出 导出 下載 下载 エクスポート ダウンロード",
  import: "import upload 匯入 导入 上傳 上传 インポート アップロード",
  search: "search find 搜尋 搜索 検索",
  settings: "settings preferences 設定 设置",
  copy: "copy duplicate clone 複製 复制 コピー",
  revoke: "revoke void suspend ban refund terminate 作廢 作废 撤銷 撤销",
  archive: "archive 封存 归档 アーカイブ",
  restore: "restore 還原 恢复 復元",
  enable: "enable activate 啟用 启用",
  disable: "disable deactivate 停用 禁用",
  start: "start begin 開始 开始",
  stop: "stop pause 停止 暫停 暂停",
  next: "next continue 下一步 繼續 继续 次へ",
  back: "back previous 上一步 返回 戻る",
  approve: "approve accept allow 核准 批准 承認",
  reject: "reject decline deny 拒絕 拒绝 却下",
  show: "show view 顯示 显示 查看 表示",
  hide: "hide 隱藏 隐藏 非表示",
  print: "print 列印 打印 印刷",
  share: "share 分享 共有",
  publish: "publish 發布 发布 公開",
  // These finish whatever a form is for, so they may stand in for any verb that does no harm.
  finish: "save apply submit confirm ok done finish update 儲存 保存 套用 送出 提交 確定 确定 完成 更新 適用",
};
type Sense = keyof typeof SENSES;

/** Each word of a pair rules out the other. */
const OPPOSITES = [
  "above below",
  "before after",
  "up down",
  "left right",
  "first last",
  "in out",
  "on off",
  "expand collapse",
  "undo redo",
  "increase decrease",
  "ascending descending",
].map((pair) => pair.split(" "));
const ALIASES = new Map(
  ["& and", "then and", "whole all", "prev previous"].map((pair) => pair.split(" ") as [string, string]),
);

const HARMFUL: Sense[] = ["remove", "clear", "cancel", "leave", "disable", "reject", "revoke", "archive"];
/** Words that widen, narrow or add to what a control does. */
const QUALIFIERS =
  "all bulk every everything and + as draft only selected other others permanently forever later not no never don except with without skip default defaults 不 勿 全部 所有 草稿 並 并 另存 永久 すべて 下書き";

/** Words that a label can gain or lose and mean the same. */
const IDLE = ["changes", "yes", "the", "a", "an", "my", "your", "this", "current"];
const FILLERS = [...IDLE, "settings", "now"];
/** Words that say more of what a field always was. */
const FIELD_WORDS =
  "full display address number file name optional required please enter choose select".split(" ");

const ID_FILLERS = ["btn", "button", "icon", "link", "ui", "js"];

const OPENING_WORDS =
  /more|menu|advanced|options|actions|details|dropdown|overflow|kebab|accordion|collaps|expand|disclos|\btab\b|[-_]tab|tab[-_]|[…⋯⋮☰▾▼]|\.\.\.|mehr|weitere|erweitert|optionen|avancé|\bplus\b|más|avanzad|opciones|更多|進階|高级|選項|选项|詳細|その他/i;

const CHORD = /\s*\(?(?:\b(?:Ctrl|Cmd|Alt|Shift|Meta)\s?\+\s?|[⌘⌃⌥⇧]\s?)+[^\s)]+\)?/g;
const KEY = /\s*\((?:Enter|Esc|F\d+|[A-Z]|\w, \w)\)$/;

const senseByWord = new Map(
  Object.entries(SENSES).flatMap(([sense, words]) => words.split(" ").map((word) => [word, sense as Sense])),
);
const qualifiers = new Set(QUALIFIERS.split(" "));
const unspaced = [...senseByWord.keys(), ...qualifiers]
  .filter((word) => !/^[a-z&+]/.test(word))
  .sort((a, b) => b.length - a.length);
const WORD = new RegExp(
  `${unspaced.join("|")}|[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]|(?<=\\S )[&+]|\\d+|(?:(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}])[\\p{L}\\p{M}])+`,
  "gu",
);

/** The words of a label or an identifier, whatever its case and punctuation. */
export function splitWords(text: string): string[] {
  const spaced = text.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const words = spaced.replace(/\b(sign|log)[ _-]?(in|on|out|off|up)\b/g, "$1$2").match(WORD) ?? [];
  // The "A" of "Plan A" is no article.
  return words.map((word, index) =>
    word === "a" && index === words.length - 1 ? "A" : (ALIASES.get(word) ?? word),
  );
}

export function sameWords(one: string, other: string): boolean {
  const words = splitWords(one).join(" ");
  return words === "" ? one === other : words === splitWords(other).join(" ");
}

/** Whether a label names an action of its own, as the label of a menu or a tab does not. */
export function namesAction(label: string): boolean {
  return sensesIn(splitWords(label)).some((sense) => sense !== "settings" && sense !== "show");
}

export function namesHarm(label: string): boolean {
  return sensesIn(splitWords(label)).some((sense) => sense !== "cancel" && HARMFUL.includes(sense));
}

/** Whether the name of a menu, a tab or a group says only that it holds more, and nothing of what. */
export function soundsLikeMenu(name: string): boolean {
  return OPENING_WORDS.test(name);
}

/**
 * `synonym`: only an idle word changed, or a verb for one of the same sense. `longer`: one holds all the words of the other.
 * `variant`: part of it stays and part is exchanged, as in "Export CSV" and "Export PDF". `contrary`: the words name another action.
 */
export type Rewording = "same" | "synonym" | "longer" | "variant" | "unrelated" | "contrary";

export function rewording(before: string, after: string): Rewording {
  if (sameWords(before, after)) return "same";
  const [old, now] = comparableWords(before, after);
  if (old.length === 0 || now.length === 0) return "unrelated";
  if (contrary(old, now)) return "contrary";
  const [oldSenses, senses] = [toSenses(old), toSenses(now)];
  const changed = differing(oldSenses, senses);
  if (includesAll(IDLE, changed)) return "synonym";
  // "Save changes" and "Save settings" share only what any form's button says.
  if (changed.length > 1 && includesAll(FILLERS, changed)) return "unrelated";
  if (includesAll(senses, without(oldSenses, IDLE)) || includesAll(oldSenses, without(senses, IDLE)))
    return "longer";
  const shared = without(oldSenses, [...changed, ...IDLE]);
  return shared.length > 0 ? "variant" : "unrelated";
}

/** Without keyboard shortcuts, and with "the selected rows" read as "this row" where the other label says so. */
function comparableWords(before: string, after: string): [string[], string[]] {
  // "Plan (A)" and "Plan (B)" differ by more than a shortcut.
  const keyed = KEY.test(before) && KEY.test(after);
  const both = [before, after].map((label) =>
    splitWords(label.replace(CHORD, "").replace(keyed ? "" : KEY, "")),
  );
  const pointed = both.every((words) => words.some((word) => /^(selected|this|current)$/.test(word)));
  const read = (words: string[]) => (pointed ? without(words, ["selected", "this"]).map(singular) : words);
  return both.map(read) as [string[], string[]];
}

/** The share of the shorter text's words that the other has too. */
export function overlap(one: string, other: string): number {
  const [a, b] = [one, other].map((text) => [...new Set(without(splitWords(text), IDLE))]) as [
    string[],
    string[],
  ];
  return a.filter((word) => b.includes(word)).length / Math.max(1, Math.min(a.length, b.length));
}

/** `btn-zoom-in` and `editor-view-zoom-in`; not `api-key` and `api-key-hint`, which names something about the key. */
export function isRenamed(before = "", after = ""): boolean {
  const [old, now] = [before, after].map((name) => without(splitWords(name), ID_FILLERS)) as [
    string[],
    string[],
  ];
  const [short, long] = old.length <= now.length ? [old, now] : [now, old];
  if (short.length === 0 || /^\d*$/.test(short.join("")) || contrary(old, now)) return false;
  return short.at(-1) === long.at(-1) && includesAll(long, short);
}

/**
 * Whether the words that one label has more only spell out what the other left to its `context`, as "Camera name" does in
 * "New camera". Any other word may name another thing: "Amount paid" is not "Amount".
 */
export function spellsOut(before: string, after: string, context: string): boolean {
  if (rewording(before, after) !== "longer") return false;
  const bare = (label: string): string[] => toSenses(splitWords(label.replace(/[(（][^)）]*[)）]/g, " ")));
  const known = [...IDLE, ...FIELD_WORDS, ...splitWords(context).filter((word) => !senseByWord.has(word))];
  return includesAll(known.map(singular), differing(bare(before), bare(after)).map(singular));
}

/** "Save invoice" and "Create invoice": two ways to finish the form for a new one. */
export function finishesSameForm(before: string, after: string): boolean {
  const words = differing(toSenses(splitWords(before)), toSenses(splitWords(after)));
  return words.toSorted().join() === "add,finish";
}

export function finishesForm(label: string): boolean {
  return sensesIn(splitWords(label)).includes("finish");
}

function singular(word: string): string {
  return word.replace(/s$/, "");
}

function differing(old: string[], now: string[]): string[] {
  return [...without(old, now), ...without(now, old)];
}

function contrary(old: string[], now: string[]): boolean {
  const changed = differing(old, now);
  const negates = (word: string): boolean =>
    ["un", "de", "dis"].some((prefix) => changed.includes(prefix + word));
  if (changed.some((word) => qualifiers.has(word) || negates(word))) return true;
  const swapped = (pair: string[]) => includesAll(changed, pair) && without(pair, old).length === 1;
  if (OPPOSITES.some(swapped)) return true;
  const [lost, gained] = [without(sensesIn(old), sensesIn(now)), without(sensesIn(now), sensesIn(old))];
  if ([...lost, ...gained].some((sense) => HARMFUL.includes(sense))) return true;
  return [lost, gained].every((senses) => senses.some((sense) => sense !== "finish"));
}

function sensesIn(words: string[]): Sense[] {
  return words.flatMap((word) => senseByWord.get(word) ?? []);
}

function toSenses(words: string[]): string[] {
  return words.map((word) => senseByWord.get(word) ?? word);
}

function includesAll(all: string[], some: string[]): boolean {
  return without(some, all).length === 0;
}

function without<Word>(words: Word[], others: Word[]): Word[] {
  return words.filter((word) => !others.includes(word));
}
