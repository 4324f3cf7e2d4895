import { readFile } from "node:fs/promises";
import { basename, resolve as resolvePath } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lookup } from "mrmime";
import type { FileChooser } from "playwright";
import type { FileData } from "../../injected/input/files.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { locate, type Match } from "../targets/locate.js";
import { isInView, ownTarget, resolve, resolveClickable, scrollTo } from "../targets/resolve.js";
import { ignorePageGone } from "../window/page-bridge.js";
import { type Field, failUnsuitable, type LocatedField, readField } from "./fields.js";
import type { ActionHandler } from "./handler.js";
import { clickOn } from "./pointer.js";

/** Real time for a click to open a file chooser. */
const CHOOSER_TIMEOUT = 3000;

export const upload: ActionHandler<"upload", LocatedField> = {
  async locate(context) {
    const own = ownTarget(context);
    await context.time.settle([own.target]);
    // The real input is usually hidden behind a button.
    const [[only, secondMatch] = []] = await locate(context.bridge, [own.target]);
    const hidden = !secondMatch && only?.state === "hidden" && (await readField(context, only, "file"));
    const element = hidden ? only : await resolve(context, own);
    return {
      element,
      field: await readField(context, element, "file"),
      targets: [{ ...own, found: element }],
    };
  },

  async perform(context, { file }, { element, field }) {
    const paths = [file].flat().map((each) => resolvePath(context.project.root, each));
    const names = paths.map((path) => basename(path));
    context.record.value = names.join(", ");
    if (names.length > 1) context.record.values = names;
    if (field) return setInputFiles(context, element, field, paths);
    // A click on a drop zone may do something else, such as open a folder.
    const isButton = await context.bridge.call(element.frame, "isButton", element.id);
    const taken =
      (!isButton && (await dropFiles(context, element, paths, false))) ||
      (await chooseFiles(context, paths)) ||
      (await dropFiles(context, element, paths, true));
    if (!taken) failUnsuitable(context, "a file field, a drop zone, or a button that opens a file chooser");
  },
};

function requireMultiple(context: StepContext, paths: string[], multiple: boolean): void {
  if (multiple || paths.length === 1) return;
  const message = `${writeTarget(ownTarget(context).target)} takes one file at a time. Write one \`upload\` step for each.`;
  failStep("TARGET_UNSUITABLE", message, ["file"]);
}

function readFiles(paths: string[]): Promise<FileData[]> {
  return Promise.all(
    paths.map(async (path) => ({
      name: basename(path),
      type: lookup(path) ?? "",
      base64: await readFile(path, "base64"),
    })),
  );
}

async function setInputFiles(
  context: StepContext,
  element: Match,
  { frame, id }: Field,
  paths: string[],
): Promise<void> {
  requireMultiple(context, paths, await context.bridge.call(frame, "takesSeveralFiles", id));
  await context.act(element);
  const handle = await frame.evaluateHandle(
    (id): Element => Reflect.get(globalThis, Symbol.for("manualwright")).idToElement(id),
    id,
  );
  await handle.setInputFiles(paths);
}

async function dropFiles(
  context: StepContext,
  zone: Match,
  paths: string[],
  anywhere: boolean,
): Promise<boolean> {
  if (!isInView(zone)) await scrollTo(context, zone);
  await context.act(zone);
  const taken = await context.bridge.call(zone.frame, "dropFiles", zone.id, await readFiles(paths), anywhere);
  if (taken) context.record.method = "drop";
  return taken;
}

/** Clicks the target, and answers the file chooser or the `showOpenFilePicker` that this opens. */
async function chooseFiles(context: StepContext, paths: string[]): Promise<boolean> {
  const { bridge } = context;
  let chooser: FileChooser | undefined;
  const onChooser = (opened: FileChooser): void => {
    chooser = opened;
  };
  bridge.page.on("filechooser", onChooser);
  const button = await resolveClickable(context, ownTarget(context));
  const { frame } = button;
  try {
    await bridge.call(frame, "interceptFilePicker");
    await clickOn(context, button);
    await context.time.tick(50);
    for (const deadline = performance.now() + CHOOSER_TIMEOUT; !chooser; await sleep(20)) {
      const picker = await bridge.call(frame, "openFilePicker");
      if (picker) {
        requireMultiple(context, paths, picker.multiple);
        await bridge.call(frame, "closeFilePicker", await readFiles(paths));
        return true;
      }
      if (performance.now() > deadline) return false;
    }
    requireMultiple(context, paths, chooser.isMultiple());
    await chooser.setFiles(paths);
    return true;
  } finally {
    bridge.page.off("filechooser", onChooser);
    await bridge.call(frame, "closeFilePicker").catch(ignorePageGone);
  }
}
