/** The form in which words are compared: white space, invisible marks and icon glyphs do not count. */
export function normalizeText(text: string): string {
  return text.replace(/[\s\u00ad\u200b\p{Co}]+/gu, "").normalize();
}
