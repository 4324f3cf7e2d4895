import { setTimeout as sleep } from "node:timers/promises";
import type { Dialog, Frame, Locator, Page } from "playwright";
import { defaultTimeout, type Session } from "../../driver/index.js";
import { targetFault } from "../../manifest/checks/brittle-targets.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { resolveUrl } from "../../record/addresses.js";
import { command } from "../../report/next.js";
import { error, type Problem } from "../../report/problem.js";
import { maskUnstable } from "../draft/stable-words.js";
import type { Flow, FlowStep } from "./read.js";
import { toLocators } from "./selectors.js";

const POLL_INTERVAL = 50;
/** Time for an input to start what it starts, before the page is asked whether it has settled. */
const REACTION_TIME = 200;
const BUTTONS = { primary: "left", auxiliary: "middle", secondary: "right" } as const;

type StepOf<Type> = FlowStep & { type: Type };

class FlowFault extends Error {}

/** Plays a flow in a session's window with the mouse and the keys, as a person would. */
export class FlowPlayer {
  private readonly held = new Set<string>();
  private deadline = 0;

  constructor(
    private readonly session: Session,
    private readonly flow: Flow,
    private readonly signal: AbortSignal,
    /** Is told of the element that a `waitForElement` has found. */
    private readonly noteAwaited: (frame: Frame, target: LocalTarget) => void,
  ) {}

  /** Stops at the first step that fails, and gives its problem. */
  async play(): Promise<Problem[]> {
    const { page, context } = this.session.window;
    // A flow does not say how a native dialog was answered, and goes on as if it had been accepted.
    const accept = (dialog: Dialog): void => void dialog.accept(dialog.defaultValue()).catch(() => {});
    context.on("dialog", accept);
    await this.settle();
    for (const step of this.flow.steps) {
      if (this.signal.aborted || page.isClosed()) break;
      const own = "timeout" in step ? step.timeout : undefined;
      this.deadline =
        performance.now() +
        Math.max(own ?? this.flow.timeout ?? 0, defaultTimeout(this.session.state.project));
      try {
        await this.perform(step);
      } catch (thrown) {
        return this.signal.aborted ? [] : [this.toProblem(step, thrown)];
      }
      if (step.type !== "keyDown") await this.settle();
    }
    return [];
  }

  /** Playwright's messages quote what was typed, so none is passed on. */
  private toProblem({ number, type }: FlowStep, thrown: unknown): Problem {
    const reason = thrown instanceof FlowFault ? thrown.message : "the app did not take it";
    const message = `Step ${number} of ${this.flow.file}, a ${type}, failed: ${reason}. Check that the flow replays in Chrome from the app's reset data, and give --role if it was recorded signed in.`;
    return error("FLOW_FAILED", message, { file: this.flow.file, next: [command("record", "--help")] });
  }

  private async settle(): Promise<void> {
    const { time, project } = this.session.state;
    time.startTimeout(defaultTimeout(project));
    time.restart(REACTION_TIME);
    // A window that has closed or is loading has nothing to settle, and the next step waits for its element.
    await time.settle().catch(() => {});
  }

  private async perform(step: FlowStep): Promise<unknown> {
    const page = await this.findPage("target" in step ? step.target : undefined);
    switch (step.type) {
      case "navigate":
        return page.goto(resolveUrl(this.session.state.home, step.url), { timeout: this.timeout });
      case "click":
      case "doubleClick":
        return this.click(page, step);
      case "hover":
        return (await this.findElement(page, step)).hover({ timeout: this.timeout });
      case "change":
        return this.change(await this.findElement(page, step), step.value);
      case "keyDown":
        this.held.add(step.key);
        return page.keyboard.down(step.key);
      case "keyUp":
        // Chrome notes the release of some keys that were typed into a field, whose text a `change` has given.
        return this.held.delete(step.key) && page.keyboard.up(step.key).catch(() => {});
      case "scroll": {
        const { selectors, x = 0, y = 0 } = step;
        const scroller = selectors && (await this.findElement(page, { ...step, selectors }));
        return scroller
          ? scroller.evaluate((element, to) => element.scroll(to), { left: x, top: y })
          : (await this.findFrame(page, step.frame)).evaluate((to) => scroll(to), { left: x, top: y });
      }
      case "waitForElement":
        return this.waitForElement(page, step);
      default:
        return page !== this.session.window.page && page.close();
    }
  }

  private async click(page: Page, step: StepOf<"click" | "doubleClick">): Promise<void> {
    const element = await this.findElement(page, step);
    const { offsetX: x = -1, offsetY: y = -1, button = "primary" } = step;
    const options = {
      button: BUTTONS[button as keyof typeof BUTTONS],
      clickCount: step.type === "click" ? 1 : 2,
    };
    const { width = 0, height = 0 } = (await element.boundingBox()) ?? {};
    // The window may have another size than it had, and a round corner takes no click.
    const inside =
      x >= 0 && y >= 0 && x < width && y < height && !(Math.min(x, y) < 3 || width - x < 3 || height - y < 3);
    await element.click({
      ...options,
      position: inside ? { x, y } : undefined,
      timeout: this.timeout,
      noWaitAfter: true,
    });
  }

  private async change(field: Locator, value: string): Promise<void> {
    const options = { timeout: this.timeout };
    const kind = await field.evaluate((element) =>
      element instanceof HTMLInputElement ? element.type : element.localName,
    );
    if (kind === "select") await field.selectOption({ value }, options);
    else if (kind === "file")
      throw new FlowFault(
        "a flow does not hold the file that was chosen. Remove the step, and add an `upload` to the chapter",
      );
    // The click before it has set these, and their value says nothing of their state.
    else if (kind !== "checkbox" && kind !== "radio") await field.fill(value, options);
  }

  private async waitForElement(page: Page, step: StepOf<"waitForElement">): Promise<void> {
    const { operator = ">=", count = 1, visible = true } = step;
    const frame = await this.findFrame(page, step.frame);
    const found = await this.poll("the page never had the elements that it waits for", async () => {
      const locators = toLocators(frame, step.selectors).map((each) => each.filter({ visible: true }));
      const counts = await Promise.all(locators.map((each) => each.count().catch(() => 0)));
      const index = counts.findIndex(Boolean);
      const actual = counts[index] ?? 0;
      const fits = { ">=": actual >= count, "==": actual === count, "<=": actual <= count }[operator];
      return fits === visible ? { only: actual === 1 ? locators[index] : undefined } : undefined;
    });
    const bridge = this.session.state.pages.all().find((each) => each.page === page);
    const id = await found.only?.evaluate((element): number =>
      Reflect.get(globalThis, Symbol.for("manualwright")).elementToId(element),
    );
    const [entry] = bridge && id !== undefined ? await bridge.call(frame, "entries", [id]) : [];
    const target = entry?.info.target;
    const { locale } = this.session.state.edition;
    const words = String(target?.name ?? target?.text ?? target?.hasText ?? "");
    if (target && !targetFault(target) && maskUnstable(words, { locale, given: [] }) === words)
      this.noteAwaited(frame, target);
  }

  /** A window other than the first is named by the address that it had when it opened. */
  private findPage(target = "main"): Promise<Page> {
    const { page: main, context } = this.session.window;
    if (target === "main") return Promise.resolve(main);
    const path = (url: string): string => (URL.canParse(url) ? new URL(url).pathname : url);
    return this.poll("the window that it names did not open", async () => {
      const popups = context.pages().filter((each) => each !== main && each.url() !== "about:blank");
      return popups.find((each) => path(each.url()) === path(target)) ?? popups.at(-1);
    });
  }

  private findFrame(page: Page, indexes: number[] = []): Promise<Frame> {
    return this.poll("the frame that it names is not in the page", async () =>
      indexes.reduce<Frame | undefined>((frame, index) => frame?.childFrames()[index], page.mainFrame()),
    );
  }

  /** The first selector that names exactly one element that shows. */
  private async findElement(
    page: Page,
    { selectors, frame: indexes }: { selectors: (string | string[])[]; frame?: number[] },
  ): Promise<Locator> {
    return this.poll("none of its selectors names one element on the screen", async () => {
      const locators = toLocators(await this.findFrame(page, indexes), selectors).map((each) =>
        each.filter({ visible: true }),
      );
      const counts = await Promise.all(locators.map((each) => each.count().catch(() => 0)));
      return locators[counts.indexOf(1)];
    });
  }

  private get timeout(): number {
    return Math.max(1000, this.deadline - performance.now());
  }

  private async poll<Found>(fault: string, find: () => Promise<Found | undefined>): Promise<Found> {
    for (;;) {
      const found = await find();
      if (found !== undefined) return found;
      if (performance.now() > this.deadline) throw new FlowFault(fault);
      await sleep(POLL_INTERVAL, undefined, { signal: this.signal });
    }
  }
}
