import { arrivals } from "../clock/work.js";
import { settings } from "../settings.js";
import { allElements, renderedParent } from "./tree.js";

const SHOWING_ATTRIBUTES = /^(class|style|hidden|open|data-state)$/;

/** What has happened to the document. */
export const changes = {
  /** Rises with every mutation, scroll and finished load. */
  count: 0,
  /** Rises when a node comes or goes, or a text changes. */
  structure: 0,
  /** Rises with whatever else may alter the screen: a tick, an action, a scroll or one of our masks. */
  epoch: 0,
  /** Since the last action: elements that were added or may have been shown. */
  shown: new Set<Element>(),
  /** Since the last action: elements whose words changed. */
  reworded: new Set<Element>(),
  /** Since the last tick: elements whose text or children changed. */
  rewritten: new Set<Element>(),
  /** Called after each batch of mutations, before the browser paints them. */
  listener: undefined as (() => void) | undefined,
};

function note(records: MutationRecord[]): void {
  for (const { type, target, addedNodes, attributeName } of records) {
    const element = target instanceof Element ? target : renderedParent(target);
    changes.count++;
    if (type !== "attributes") changes.structure++;
    if (!element) continue;
    if (type !== "attributes") changes.rewritten.add(element);
    if (type === "characterData") changes.reworded.add(element);
    if (SHOWING_ATTRIBUTES.test(attributeName ?? "")) changes.shown.add(element);
    for (const node of addedNodes) {
      if (node instanceof Element) changes.shown.add(node);
      else changes.reworded.add(element);
    }
  }
}

const observer = new MutationObserver((records) => {
  note(records);
  changes.listener?.();
});

export function watchChanges(root: Document | ShadowRoot): void {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const event of ["scroll", "load", "input"]) root.addEventListener(event, () => changes.count++, true);
}

/** Makes changes of our own, which are not the app's doing. */
export function withoutObserving<Result>(change: () => Result): Result {
  note(observer.takeRecords());
  try {
    return change();
  } finally {
    observer.takeRecords();
    changes.epoch++;
  }
}

export function stopWatching(): void {
  observer.disconnect();
}

/** Keeps an answer about the screen for as long as the screen cannot have changed. */
export function cacheUntilChange<Answer>(work: () => Answer): () => Answer {
  let kept: { stamp: string; answer: Answer } | undefined;
  return () => {
    note(observer.takeRecords());
    const stamp = `${changes.count} ${changes.epoch} ${arrivals.count}`;
    if (kept?.stamp !== stamp || !settings.stepped) kept = { stamp, answer: work() };
    return kept.answer;
  };
}

/** Callers share the list, so they must not change it. */
export const currentElements = cacheUntilChange(allElements);
