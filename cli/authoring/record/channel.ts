import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { BrowserContext, Frame } from "playwright";
import type { PageMessage, RecorderSettings, RecorderState } from "../../injected/recorder/messages.js";
import { packageFile } from "../../manifest/package-file.js";
import { MAX_UPLOAD } from "./uploads.js";

/** The way to the recorder in each frame of a browser context, and back. */
export class Channel {
  private readonly settings: RecorderSettings;
  private readonly installed: { dispose(): Promise<void> }[] = [];

  constructor(testIdAttribute = "data-testid") {
    const name = `manualwright${randomUUID().slice(0, 8)}`;
    this.settings = { name, token: randomUUID(), testIdAttribute, maxUpload: MAX_UPLOAD };
  }

  /** Only a script of the context reaches a popup before the popup's own. */
  async open(context: BrowserContext, receive: (frame: Frame, message: PageMessage) => void): Promise<void> {
    const { name, token } = this.settings;
    const bundle = await readFile(packageFile("dist", "recorder.js"), "utf8");
    const binding = await context.exposeBinding(name, ({ frame }, given: unknown, text: unknown) => {
      if (given === token && typeof text === "string") receive(frame, JSON.parse(text));
    });
    const source = `(function () { ${bundle}; manualwrightRecorder.install(${JSON.stringify(this.settings)}); })()`;
    this.installed.push(binding, await context.addInitScript(source));
  }

  /** Without a state, the frame's recorder stops. A frame that has gone needs neither. */
  async tell(frame: Frame, state?: RecorderState): Promise<void> {
    const recorder = `globalThis[Symbol.for(${JSON.stringify(this.settings.name)})]`;
    await frame.evaluate(`${recorder}?.update(${JSON.stringify(state)})`).catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.installed.map((each) => each.dispose()));
  }
}
