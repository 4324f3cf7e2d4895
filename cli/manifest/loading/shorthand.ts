import { fail } from "../../report/problem.js";
import { type Action, actions, definitionFor } from "../actions/index.js";
import { closestWord } from "../suggest.js";

const names = actions.map(({ name }) => name);

/** `click:save,fill:name=Gate` as steps. They are not checked yet. */
export function expandShorthand(text: string): object[] {
  const pieces: string[] = [];
  for (const piece of text.split(/(?<!\\),/)) {
    const previous = pieces.at(-1);
    if (previous && holdsText(previous) && !startsStep(piece))
      pieces[pieces.length - 1] = `${previous},${piece}`;
    else if (piece.trim() !== "") pieces.push(piece);
  }
  if (pieces.length === 0) fail("USAGE", "--after is empty. Write steps such as click:save,fill:name=Gate.");
  return pieces.map((piece) => parseStep(piece.replaceAll("\\,", ",")));
}

function holdsText(piece: string): boolean {
  return /^\s*(goto:|note:|(fill|type|select|expect|upload|download):[^=]*=|type:)/i.test(piece);
}

/** A misspelt action starts a step too, so that it is reported and not typed into the field before it. */
function startsStep(piece: string): boolean {
  const [, word] = /^\s*([a-z]+):(?!\/\/)/i.exec(piece) ?? [];
  if (word === undefined) return piece === "wait";
  return actionNamed(word) !== undefined || (!/^\s|: /.test(piece) && closestWord(word, names) !== undefined);
}

function actionNamed(word: string): Action | undefined {
  return names.find((action) => action.toLowerCase() === word.toLowerCase());
}

function parseStep(piece: string): object {
  const [, word = "", rest = ""] = /^\s*([^:]*):?(.*)$/s.exec(piece) ?? [];
  const action = actionNamed(word.trim());
  if (!action || rest === "") return { action: action ?? word.trim() };
  const { shorthand, element, references = [], kind } = definitionFor({ action });
  const [first, second] = shorthand;
  const [, testid, value] = /^([^=]+)=(.*)$/s.exec(rest) ?? [];
  if (second && testid !== undefined) {
    return {
      action,
      testid: testid.trim(),
      [second]: references.includes(second) ? { testid: value } : value,
    };
  }
  // Keys go to whatever has the focus when no element is named.
  if (second && element === "optional" && kind === "operate") return { action, [second]: rest };
  return { action, [first]: first === "ms" && /^\s*\d+\s*$/.test(rest) ? Number(rest) : rest.trim() };
}
