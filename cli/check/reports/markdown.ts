import type { BlockContent, ListItem, PhrasingContent } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { paragraph, text } from "../../render/document/tree.js";
import type { Problem } from "../../report/problem.js";
import { printable } from "../../report/text.js";
import { type CheckResult, headline, pictureNote, summarizeChapters } from "../summary.js";

/** Keeps a summary well inside the 65,536 characters of a comment on GitHub. */
const MAX_LISTED = 50;

function code(value: string): PhrasingContent {
  return { type: "inlineCode", value };
}

/** GitHub makes links of addresses, @names and #numbers however they are escaped, except in code. */
function withoutLinks(message: string): PhrasingContent[] {
  const parts = printable(message)
    .replace(/\s+/g, " ")
    .split(/(“[^”]+”|"[^"]+"|`[^`]+`|\S*(?:[@#]|:\/\/|www\.)\S+)/);
  return parts.map((part, index) => (index % 2 ? code(part.replace(/^[“"`](.*)[”"`]$/, "$1")) : text(part)));
}

function toItem({ severity, message, file, line, next }: Problem): ListItem {
  const place = file ? [text(" ("), code(line ? `${file}:${line}` : file), text(")")] : [];
  const remedy = next[0] ? [text(" Next: "), code(next[0])] : [];
  const words = withoutLinks(severity === "warning" ? `Warning: ${message}` : message);
  return { type: "listItem", spread: false, children: [paragraph(...words, ...place, ...remedy)] };
}

/** A summary for a pull request or a job's page. */
export function markdownReport(checked: CheckResult): string {
  const findings = checked.findings.filter(({ problem }) => !problem.folded);
  const items = findings.slice(0, MAX_LISTED).map(({ problem }) => toItem(problem));
  const more = findings.length - items.length;
  const children: BlockContent[] = [
    { type: "heading", depth: 2, children: withoutLinks(checked.title) },
    paragraph({ type: "strong", children: [text(headline(checked))] }, text(` ${pictureNote(checked)}`)),
  ];
  const chapters = summarizeChapters(checked)
    .filter(({ kind }) => kind)
    .slice(0, MAX_LISTED);
  for (const { id, state } of chapters) children.push(paragraph(code(id), text(`: ${state}`)));
  if (items.length > 0) children.push({ type: "list", spread: false, children: items });
  if (more > 0) children.push(paragraph(text(`${more} more are in the log of the check.`)));
  return toMarkdown({ type: "root", children }, { bullet: "-", extensions: [gfmToMarkdown()] });
}
