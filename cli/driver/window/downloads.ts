import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Download, Page, Response } from "playwright";

export interface StartedDownload {
  name: string;
  /** Absent when the server refused it before the browser began to save. */
  download?: Download;
  /** Settles with why it failed, or with nothing once it is whole. */
  failure: Promise<string | undefined>;
}

/** The downloads of one session, and the PDFs that its pages open. */
export class Downloads {
  /** Addresses that answered with a PDF for the browser to show. Headless Chromium downloads these instead. */
  readonly pdfs = new Set<string>();
  /** The windows that were sent to a PDF, which is where a reader would be now. */
  readonly pdfPages = new Map<Page, string>();
  private started: StartedDownload[] = [];

  constructor(private readonly context: BrowserContext) {
    context.on("download", this.onDownload).on("response", this.onResponse);
  }

  /** Those that began since the last call. Waits until `deadline` for the browser to tell of at least `expected`. */
  async take(expected: number, deadline: number): Promise<StartedDownload[]> {
    while (this.started.length < expected && performance.now() < deadline) await sleep(10);
    return this.started.splice(0);
  }

  stopListening(): void {
    this.context.off("download", this.onDownload).off("response", this.onResponse);
  }

  private readonly onDownload = (download: Download): void => {
    // Playwright calls every download that the browser broke off "canceled".
    const failure = download.failure().then(
      (reason) => (reason === null ? undefined : "the server refused it or broke it off"),
      () => undefined,
    );
    this.started.push({ name: download.suggestedFilename(), download, failure });
  };

  private readonly onResponse = (response: Response): void => {
    const { "content-type": type = "", "content-disposition": disposition = "" } = response.headers();
    const request = response.request();
    const attached = /^\s*attachment/i.test(disposition);
    const navigates = request.isNavigationRequest();
    if (attached && response.status() >= 400) {
      const name = new URL(response.url()).pathname.split("/").at(-1) ?? "";
      this.started.push({ name, failure: Promise.resolve(`the server answered ${response.status()}`) });
    }
    const isPdf = !attached && type.startsWith("application/pdf");
    for (let hop: typeof request | null = request; isPdf && hop; hop = hop.redirectedFrom())
      this.pdfs.add(hop.url());
    const page = navigates ? findPage(response) : undefined;
    if (page && isPdf) this.pdfPages.set(page, response.url());
    else if (page && !attached) this.pdfPages.delete(page);
  };
}

/** The page whose own document this answers. A popup's first answer comes before Playwright has its frame. */
function findPage(response: Response): Page | undefined {
  try {
    const frame = response.frame();
    return frame.parentFrame() ? undefined : frame.page();
  } catch {
    return undefined;
  }
}
