import type { ListItem, Node } from "mdast";
import { visit } from "unist-util-visit";
import { namedBy } from "../../manifest/targets.js";
import { hashValue } from "../../record/hash.js";
import { type Book, type BookPage, headingSlug } from "../document/book.js";
import { PARTS } from "./assets/part.js";

/** A chapter, or with `id` a heading in it. */
export interface Place {
  page: BookPage;
  id?: string;
}

/**
 * The ids that links lead to: `chapter`, `chapter--heading` and `chapter--step-3fa9`. None is a position, so
 * a link outlasts what is added before it, and a step has the same id in every language.
 */
export class Anchors {
  private readonly ids = new Map<Node | BookPage, string>();
  private readonly taken = new Set<string>(PARTS);
  private readonly linked = new Map<string, Place>();

  constructor(book: Book) {
    for (const page of book.pages) this.claim(page, page.id.replace(/\s/g, "-"));
    for (const page of book.pages) {
      this.linked.set(`#${page.anchor}`, { page });
      visit(page.body, (node) => {
        if (node.type === "listItem" && node.data?.step)
          this.claim(node, `${this.id(page)}--step-${stepName(node)}`);
        if (node.type !== "heading") return;
        const id = this.claim(node, `${this.id(page)}--${headingSlug(node)}`);
        this.linked.set(`#${book.anchors.get(node)}`, { page, id });
      });
    }
  }

  id(part: Node | BookPage): string {
    return this.ids.get(part) ?? "";
  }

  /** Where a link in the book's text leads, unless it leaves the book. */
  resolve(url: string): Place | undefined {
    return this.linked.get(url);
  }

  private claim(part: Node | BookPage, name: string): string {
    let id = name;
    for (let count = 2; this.taken.has(id); count++) id = `${name}-${count}`;
    this.taken.add(id);
    this.ids.set(part, id);
    return id;
  }
}

/** From the action and what it acts on. What is typed is left out, as it may be a password. */
function stepName({ data }: ListItem): string {
  const step: Record<string, unknown> = { ...data?.step };
  return hashValue([step.action, namedBy(step) ?? step.key ?? step.url]).slice(0, 4);
}
