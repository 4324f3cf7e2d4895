import { centre } from "../../record/boxes.js";
import { clipped, elementBox } from "../dom/geometry.js";
import { stackAt } from "../dom/hit.js";
import { closest, containsDeep, idToElement } from "../dom/tree.js";

export interface FileData {
  name: string;
  type: string;
  base64: string;
}

function toFile({ name, type, base64 }: FileData): File {
  return new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name, { type });
}

export function takesSeveralFiles(id: number): boolean {
  return idToElement(id).matches("[multiple]");
}

export function isButton(id: number): boolean {
  return !!closest(idToElement(id), "button, a[href], label, input, [role=button], [role^=menuitem]");
}

/**
 * Drags files onto an element, and says whether the page took them. Without `anywhere`, a handler for the whole
 * page does not count: most of those only keep the browser from opening a stray file.
 */
export function dropFiles(id: number, files: FileData[], anywhere: boolean): boolean {
  const zone = idToElement(id);
  const point = centre(clipped(zone, elementBox(zone)).shown);
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(toFile(file));
  // The handlers may be on an element inside the zone, and an overlay may appear once the drag has entered.
  const under = (): Element => {
    const [hit] = stackAt(point);
    return hit && (anywhere || containsDeep(zone, hit)) ? hit : zone;
  };
  const send = (type: string): boolean => {
    const place = { clientX: point.x, clientY: point.y };
    const event = new DragEvent(type, {
      dataTransfer,
      ...place,
      bubbles: true,
      cancelable: true,
      composed: true,
    });
    const stop = (): void => event.stopImmediatePropagation();
    if (!anywhere) document.body.addEventListener(type, stop);
    const handled = !under().dispatchEvent(event);
    document.body.removeEventListener(type, stop);
    return handled;
  };
  send("dragenter");
  if (!send("dragover")) {
    send("dragleave");
    return false;
  }
  let read = false;
  for (const key of ["files", "items"] as const) {
    const value = dataTransfer[key];
    const get = (): unknown => {
      read = true;
      return value;
    };
    Object.defineProperty(dataTransfer, key, { get });
  }
  send("drop");
  return read;
}

/** Stands in for `FileSystemFileHandle`. What the app writes to it is kept in memory, not in the project's file. */
class PickedFile {
  readonly kind = "file";
  readonly name: string;

  constructor(private file: File) {
    this.name = file.name;
  }

  async getFile(): Promise<File> {
    return this.file;
  }

  async queryPermission(): Promise<PermissionState> {
    return "granted";
  }

  requestPermission(): Promise<PermissionState> {
    return this.queryPermission();
  }

  async isSameEntry(other: unknown): Promise<boolean> {
    return other === this;
  }

  async createWritable(): Promise<object> {
    const parts: BlobPart[] = [];
    return {
      write: async (chunk: BlobPart | { data: BlobPart }) =>
        void parts.push(Reflect.get(Object(chunk), "data") ?? chunk),
      close: async () => {
        this.file = new File(parts, this.name, { type: this.file.type });
      },
    };
  }
}

let picker:
  | { restore(): void; asked?: { multiple: boolean; resolve(files: PickedFile[]): void } }
  | undefined;

/** The browser's protocol cannot answer `showOpenFilePicker`, so it is replaced while a step waits for it. */
export function interceptFilePicker(): void {
  const original: unknown = Reflect.get(window, "showOpenFilePicker");
  if (!original || picker) return;
  const own = { restore: () => Reflect.set(window, "showOpenFilePicker", original) };
  Reflect.set(window, "showOpenFilePicker", ({ multiple = false } = {}) => {
    return new Promise((resolve) => Object.assign(own, { asked: { multiple, resolve } }));
  });
  picker = own;
}

export function openFilePicker(): { multiple: boolean } | undefined {
  return picker?.asked && { multiple: picker.asked.multiple };
}

/** Without files it only puts the browser's own function back. */
export function closeFilePicker(files?: FileData[]): void {
  picker?.restore();
  if (files) picker?.asked?.resolve(files.map((file) => new PickedFile(toFile(file))));
  picker = undefined;
}
