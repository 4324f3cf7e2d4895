import type { Appearance, PageTexts } from "../../injected/targets/outcome.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { currentRoute } from "../session/context.js";
import { type ElementRef, ignorePageGone, type PageBridge } from "../window/page-bridge.js";

export type { Appearance };

/** What a page said at one moment. It still holds secrets. */
export interface PageView extends PageTexts {
  route: string;
  /** What is new since the view before. */
  appeared: Appearance[];
  /** The browser has refused a form, with a message that is not in the page. */
  refused?: boolean;
}

/** Reads the page as it is now, and moves no clock. Nothing while the page is being replaced. */
export async function viewPage(bridge: PageBridge, before?: PageView): Promise<PageView | undefined> {
  const frames = await bridge
    .eachFrame((frame) =>
      bridge.call(frame, "readChanges", before && { texts: before.texts, headings: before.headings }),
    )
    .catch(ignorePageGone);
  return (
    frames && {
      route: currentRoute(bridge),
      texts: frames.flatMap(({ texts }) => texts),
      headings: frames.flatMap(({ headings }) => headings),
      appeared: frames.flatMap(({ appeared }) => appeared),
      refused: frames.some(({ refused }) => refused),
    }
  );
}

/** The dialog or else the form around an element. */
export function findForm(bridge: PageBridge, { frame, id }: ElementRef): Promise<LocalTarget | undefined> {
  return bridge.call(frame, "formTarget", id).catch(ignorePageGone);
}
