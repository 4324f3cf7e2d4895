import type { ReadText } from "../yaml/text-file.js";

/** What the checks may refer to. A list is absent when its own definition has an error. */
export interface DeclaredNames {
  root: string;
  read: ReadText;
  locales?: string[];
  appLocales?: string[];
  roles?: string[];
  variants?: string[];
  variables?: string[];
  snippets?: string[];
  chapters: string[];
}
