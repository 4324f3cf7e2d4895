/** Verbs that apps use for one another. A label that moves from one group to another names another action. */
const SENSES = {
  add: "add create new insert 新增 建立 新建 创建 添加 追加 作成",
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
  settings: "settings preferences configuration config 設定 设置",
  refresh: "refresh reload",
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

const ALIASES = new Map(
  ["& and", "then and", "whole all", "prev previous", "switch toggle"].map(
    (pair) => pair.split(" ") as [string, string],
  ),
);

export const HARMFUL: Sense[] = [
  "remove",
  "clear",
  "cancel",
  "leave",
  "disable",
  "reject",
  "revoke",
  "archive",
];
/** Words that widen, narrow or add to what a control does. */
const QUALIFIERS =
  "all bulk every everything and + as draft only selected other others permanently forever later not no never don except with without skip default defaults 不 勿 全部 所有 草稿 並 并 另存 永久 すべて 下書き";

/** Words that a label can gain or lose and mean the same. */
export const IDLE = ["changes", "yes", "the", "a", "an", "my", "your", "this", "current"];

/** Words that say how a control works, and not what it is for: "Open settings", "Go to next page". */
export const WEAK_WORDS =
  "toggle open go to click of for menu dialog modal window panel sidebar page tab button mode".split(" ");

const OPENING_WORDS =
  /more|menu|advanced|options|actions|details|dropdown|overflow|kebab|accordion|collaps|expand|disclos|\btab\b|[-_]tab|tab[-_]|[…⋯⋮☰▾▼]|\.\.\.|mehr|weitere|erweitert|optionen|avancé|\bplus\b|más|avanzad|opciones|更多|進階|高级|選項|选项|詳細|その他/i;

export const senseByWord = new Map(
  Object.entries(SENSES).flatMap(([sense, words]) => words.split(" ").map((word) => [word, sense as Sense])),
);
/** Two screens are compared control by control, so each label is split hundreds of times. */
const wordsByText = new Map<string, string[]>();
export const qualifiers = new Set(QUALIFIERS.split(" "));
const unspaced = [...senseByWord.keys(), ...qualifiers]
  .filter((word) => !/^[a-z&+]/.test(word))
  .sort((a, b) => b.length - a.length);
const WORD = new RegExp(
  `${unspaced.join("|")}|[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]|(?<=\\S )[&+]|\\d+|(?:(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}])[\\p{L}\\p{M}])+`,
  "gu",
);

const SIGNS = {
  add: "+＋",
  close: "×✕✖",
  previous: "‹«<←",
  next: "›»>→",
  more: "…⋯⋮",
  menu: "☰",
  help: "?",
};

/** A label that is one sign, as the word that it stands for. */
export function spellSign(label: string): string {
  return Object.entries(SIGNS).find(([, signs]) => label.length === 1 && signs.includes(label))?.[0] ?? label;
}

/** The words of a label or an identifier, whatever its case and punctuation. */
export function splitWords(text: string): string[] {
  const words = wordsByText.get(text) ?? split(text);
  wordsByText.set(text, words);
  return words;
}

function split(text: string): string[] {
  const spaced = text.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const words = spaced.replace(/\b(sign|log)[ _-]?(in|on|out|off|up)\b/g, "$1$2").match(WORD) ?? [];
  // The "A" of "Plan A" is no article.
  return words.map((word, index) =>
    word === "a" && index === words.length - 1 ? "A" : (ALIASES.get(word) ?? word),
  );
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

export function finishesForm(label: string): boolean {
  return sensesIn(splitWords(label)).includes("finish");
}

export function singular(word: string): string {
  return word.replace(/s$/, "");
}

export function sensesIn(words: string[]): Sense[] {
  return words.flatMap((word) => senseByWord.get(word) ?? []);
}

export function toSenses(words: string[]): string[] {
  return words.map((word) => senseByWord.get(word) ?? word);
}

/** Words as they are compared in markup and between screens: by sense, and in the singular. */
export function toMeanings(words: string[]): string[] {
  const kept = without(words, words.length > 1 ? [...IDLE, "insert"] : []);
  return kept.map((word) => SENSES[senseByWord.get(word) as Sense]?.split(" ")[0] ?? singular(word));
}

export function isVerb(word: string): boolean {
  return senseByWord.has(word) || qualifiers.has(word);
}

export function without<Word>(words: Word[], others: Word[]): Word[] {
  return words.filter((word) => !others.includes(word));
}
