import { queryAll } from "../dom/tree.js";
import { fieldLabels, isPassword } from "../labels/naming.js";
import { onMutations } from "./page/reactions.js";

const PASSWORD_WORDS =
  /pass\s?(word|wd|wort|phrase|code)|\bpwd\b|kennwort|mot de passe|contraseña|senha|пароль|密[码碼]|パスワード|비밀번호/i;
const ABOUT_PASSWORD = /hint|length|policy|expir|user\s?name|e-?mail/i;

/** Password fields, and their parents: "show password" changes a field's type, or puts another in its place. */
const seen = new WeakSet<Element>();
const names = new Set<string>();

function remember(field: Element): void {
  seen.add(field);
  const parent = field.parentElement;
  if (parent && parent.querySelectorAll("input:not([type=checkbox])").length === 1) seen.add(parent);
  for (const name of [field.id, field.getAttribute("name")]) if (name) names.add(name);
}

export function rememberPasswordFields(): void {
  for (const field of queryAll("input[type=password]")) remember(field);
}

export function asksForPassword(words: string): boolean {
  return PASSWORD_WORDS.test(words) && !ABOUT_PASSWORD.test(words);
}

export function holdsPassword(field: Element): boolean {
  if (!(field instanceof HTMLInputElement) || !/^(password|text|tel|number)$/.test(field.type)) return false;
  const masked = /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
  if (isPassword(field) || masked) remember(field);
  if (
    seen.has(field) ||
    seen.has(field.parentElement ?? field) ||
    names.has(field.id) ||
    names.has(field.name)
  )
    return true;
  return [field.name, field.placeholder, ...fieldLabels(field)].some(asksForPassword);
}

export function watchPasswordFields(): void {
  onMutations((records) => {
    for (const { attributeName, oldValue, target } of records)
      if (attributeName === "type" && oldValue?.toLowerCase() === "password") remember(target as Element);
  });
}
