import type { CDPSession } from "playwright";
import type { Project } from "../../manifest/project.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";

/** Runs in the page as we detach. Text that a chapter left in fields is not unsaved work until a person gives input. */
export const MARK_AS_OURS = `(${() => {
  const key = Symbol.for("manualwright:untouched");
  Reflect.set(window, key, true);
  for (const type of ["input", "keydown", "pointerdown"])
    addEventListener(type, () => Reflect.deleteProperty(window, key), { capture: true, once: true });
}})()`;

/** Fails when loading a chapter's start page would lose what a person has entered in the window. */
export async function requireNoUnsavedWork(session: CDPSession, project: Project): Promise<void> {
  // Playwright's `evaluate` would count as a user's gesture.
  const { result } = await session.send("Runtime.evaluate", { expression: `(${findUnsavedWork})()` });
  if (!result.value) return;
  const message = `The app's window ${result.value}, and a chapter would load its start page there. The window was left as it is. Save the work or reload the window, and run again.`;
  fail("UNSAVED_WORK", message, { ...project.origin.at("app"), next: [command("doctor")] });
}

/** Runs in the page. */
function findUnsavedWork(): string | undefined {
  if (Symbol.for("manualwright:untouched") in window) return undefined;
  const elementsIn = (root: Document | ShadowRoot): Element[] =>
    [...root.querySelectorAll("*")].flatMap((element) => {
      const inner = element.shadowRoot ?? (element as HTMLIFrameElement).contentDocument;
      return inner ? [element, ...elementsIn(inner)] : element;
    });
  const edited = elementsIn(document).some((element) => {
    if (!element.matches(":read-write:not([type=search], [role=searchbox]), [type=file]")) return false;
    const { value = element.textContent, defaultValue = value } = element as Partial<HTMLInputElement>;
    // React keeps `defaultValue` equal to `value`, and an editor has none. There, the undo list shows typing.
    return !!value?.trim() && (value !== defaultValue || element.ownerDocument.queryCommandEnabled("undo"));
  });
  // In a page that nobody has touched, it was the app that filled the fields.
  const touched = navigator.userActivation.hasBeenActive;
  if (edited && touched) return "has text in a field that may not be saved";
  if (!edited && !touched) return undefined;
  // A page can ask to stay by `returnValue` too, which only a real BeforeUnloadEvent takes as text.
  const leaving = document.createEvent("BeforeUnloadEvent");
  leaving.initEvent("beforeunload", false, true);
  return !dispatchEvent(leaving) || leaving.returnValue ? "says that it has unsaved changes" : undefined;
}
