const CODE = /^(~{3,})[\s\S]*?^\1|(?<![`\\])(`+)(?!`)[\s\S]*?(?<!`)\2(?!`)/gm;

/** Where the code blocks and spans are. */
export function findCode(markdown: string): { start: number; end: number }[] {
  return [...markdown.matchAll(CODE)].map(({ 0: code, index }) => ({
    start: index,
    end: index + code.length,
  }));
}

/** Blanks out code, where a link is only being talked about. Offsets stay. */
function withoutCode(markdown: string): string {
  return markdown.replace(CODE, (code) => " ".repeat(code.length));
}

export function chapterLinks(markdown: string): { id: string; offset: number }[] {
  if (!markdown.includes("chapter:")) return [];
  const links = withoutCode(markdown).matchAll(/\](?:\(|:)\s*(?:<chapter:([^>\n]*)>|chapter:([^\s)]*))/g);
  return [...links].map((link) => ({
    id: decoded((link[1] ?? link[2] ?? "").replace(/#.*/, "")),
    offset: link.index + 2,
  }));
}

function decoded(id: string): string {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}
