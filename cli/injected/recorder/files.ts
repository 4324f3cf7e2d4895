import { afterCall } from "../dom/patch.js";
import { closest, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason, visiblePart } from "../dom/visibility.js";
import { getTestId, isControl } from "../labels/naming.js";
import { send } from "./page/channel.js";
import { eventElement, flush, guarded, isFromUser, onUser } from "./page/events.js";
import { noteAnswer } from "./page/reactions.js";
import { addStep, lastStep, removeStep, type SentStep } from "./steps.js";
import { describe, isLarge } from "./subject.js";

let maxBytes = 0;
/** The click that opened the file chooser. It is a step only as the upload's target. */
let opener: { input?: Element; step: SentStep } | undefined;
let recorded: FileList | undefined;

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:.*?base64,|^data:$/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** A page is not told where a file is, so its content goes to the command. */
function recordUpload(files: File[], on: Pick<SentStep, "element" | "subject">): void {
  const names = files.map(({ name }) => name);
  const [first, second] = names;
  if (first === undefined) return;
  const key = addStep({ action: "upload", file: second === undefined ? first : names }, on);
  if (files.reduce((sum, { size }) => sum + size, 0) > maxBytes) return;
  Promise.all(files.map(async (file) => ({ name: file.name, base64: await toBase64(file) }))).then(
    (contents) => send({ kind: "files", key, contents }),
    () => {},
  );
}

function noteOpener(input?: Element): void {
  noteAnswer();
  flush();
  const step = lastStep();
  if (step?.action !== "click") return;
  opener = { input, step };
  removeStep(step.key);
}

function recordChosenFiles(event: Event): void {
  const input = eventElement(event);
  if (
    !(input instanceof HTMLInputElement) ||
    !input.files ||
    (event.type === "change" && recorded === input.files)
  )
    return;
  recorded = event.type === "input" ? input.files : undefined;
  flush();
  const labels = [...(input.labels ?? [])].filter((label) => !hiddenReason(label));
  const zone = hiddenReason(visiblePart(input)) && input.parentElement ? [input.parentElement] : [];
  const on =
    opener?.input === input
      ? opener.step
      : { element: input, subject: describe(input, [...labels, ...zone]) };
  recordUpload([...input.files], on);
}

function recordDrop(event: DragEvent): void {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  const hit = eventElement(event);
  const near = selfAndAncestors(hit)
    .slice(0, 4)
    .filter((each) => !isLarge(each));
  const element =
    near.find((each) => getTestId(each) ?? isControl(each)) ?? closest(hit, "[class*=drop i]") ?? hit;
  recordUpload(files, { element, subject: describe(element, [hit]) });
}

export function recordUploads(limit: number): void {
  maxBytes = limit;
  for (const type of ["input", "change"] as const) onUser(type, recordChosenFiles);
  onUser("drop", recordDrop);
  const opens = (_: unknown, input: Element): void => {
    if (!(input instanceof HTMLInputElement) || input.type !== "file") return;
    guarded(() => noteOpener(input));
    // An input that is not in the document sends the window no events.
    if (!input.isConnected)
      input.addEventListener(
        "input",
        (event) => isFromUser(event) && guarded(() => recordChosenFiles(event)),
        {
          once: true,
        },
      );
  };
  afterCall(HTMLElement.prototype, "click", opens);
  afterCall(HTMLInputElement.prototype, "showPicker", opens);
  afterCall(window, "showOpenFilePicker", (picking: Promise<FileSystemFileHandle[]>) => {
    guarded(() => noteOpener());
    const { step } = opener ?? {};
    picking
      .then((handles) => Promise.all(handles.map((handle) => handle.getFile())))
      .then(
        (files) => step && recordUpload(files, step),
        () => {},
      );
  });
}
