import type { ManualFile } from "../../manifest/schema/manual.js";
import { findSentenceLanguage, type SentenceLanguage } from "../../manifest/sentence-keys.js";
import { escapeMarkdown } from "../../manifest/wording/fill.js";
import { languageFor, phrase } from "../../render/sentences/index.js";

type Templates = Record<"message" | "opens" | "shows" | "gone", string>;

/** What the reader sees when the task is done, in the app's words. */
export interface Sign {
  kind: keyof Templates;
  words: string;
}

const SENTENCES: Record<SentenceLanguage, Templates> = {
  en: {
    message: "The message “{value}” appears.",
    opens: "**{value}** opens.",
    shows: "The screen shows “{value}”.",
    gone: "“{value}” is no longer shown.",
  },
  de: {
    message: "Die Meldung „{value}“ wird angezeigt.",
    opens: "**{value}** wird geöffnet.",
    shows: "Auf dem Bildschirm steht „{value}“.",
    gone: "„{value}“ wird nicht mehr angezeigt.",
  },
  es: {
    message: "Aparece el mensaje «{value}».",
    opens: "Se abre **{value}**.",
    shows: "La pantalla muestra «{value}».",
    gone: "«{value}» ya no aparece.",
  },
  fr: {
    message: "Le message «\u00a0{value}\u00a0» s’affiche.",
    opens: "**{value}** s’ouvre.",
    shows: "L’écran affiche «\u00a0{value}\u00a0».",
    gone: "«\u00a0{value}\u00a0» ne s’affiche plus.",
  },
  it: {
    message: "Compare il messaggio “{value}”.",
    opens: "Si apre **{value}**.",
    shows: "La schermata mostra “{value}”.",
    gone: "“{value}” non compare più.",
  },
  pt: {
    message: "A mensagem “{value}” aparece.",
    opens: "Abre-se **{value}**.",
    shows: "A tela mostra “{value}”.",
    gone: "“{value}” não aparece mais.",
  },
  ja: {
    message: "「{value}」というメッセージが表示されます。",
    opens: "「{value}」が開きます。",
    shows: "画面に「{value}」と表示されます。",
    gone: "「{value}」は表示されなくなります。",
  },
  ko: {
    message: "“{value}” 메시지가 나타납니다.",
    opens: "“{value}” 화면이 열립니다.",
    shows: "화면에 “{value}” 내용이 표시됩니다.",
    gone: "“{value}” 항목이 더 이상 표시되지 않습니다.",
  },
  "zh-Hans": {
    message: "出现“{value}”消息。",
    opens: "“{value}”随即打开。",
    shows: "屏幕上显示“{value}”。",
    gone: "“{value}”不再显示。",
  },
  "zh-Hant": {
    message: "出現「{value}」訊息。",
    opens: "「{value}」隨即開啟。",
    shows: "畫面上顯示「{value}」。",
    gone: "「{value}」不再顯示。",
  },
};

/** A chapter's `outcome`, as Markdown. In a language that we lack, it is the app's words alone. */
export function outcomeSentence(manual: ManualFile, locale: string, sign?: Sign): string | undefined {
  const language = findSentenceLanguage(locale);
  if (!sign || (!language && sign.kind === "gone")) return languageFor(manual, locale).find("finished");
  const value = escapeMarkdown(
    sign.words
      .replace(/\s+/g, " ")
      .trim()
      .replace(/(?<!\.)[.。]$/, ""),
  );
  return phrase(language ? SENTENCES[language][sign.kind] : "{value}", {
    value: value.replaceAll("{", "\\{"),
  });
}
