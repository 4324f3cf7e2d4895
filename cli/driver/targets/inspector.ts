import { isReachable } from "../../injected/targets/chain.js";
import type { Detail, InventoryEntry } from "../../injected/targets/inventory.js";
import { roundBox } from "../../record/boxes.js";
import type { Control, ElementInfo, Screen, ScreenSummary } from "../../record/record.js";
import type { Redactor } from "../redaction/redactor.js";
import type { PageTime } from "../time/page-time.js";
import type { PageBridge } from "../window/page-bridge.js";
import { byFrame, locate, type Match, measure, toWindowCoordinates } from "./locate.js";

type Listed = InventoryEntry & Match;

const elementRefs = new WeakMap<ElementInfo, Match>();

export function toControl({ role, label, testid, target, fingerprint }: ElementInfo): Control {
  return { role, label, testid, target, fingerprint };
}

export function summarizeScreen({ title, dialog, headings, messages, elements }: Screen): ScreenSummary {
  const testIds = elements.flatMap(({ control, testid }) => (control ? [] : (testid ?? [])));
  const controls = elements.filter(({ control }) => control).map(toControl);
  return { title, dialog, headings, messages, testIds: [...new Set(testIds)], controls };
}

/** The one element inventory. What it gives still holds secrets. */
export class ScreenInspector {
  private readonly last = new Map<Detail, { bridge: PageBridge; version: number; screen: Screen }>();

  constructor(
    private readonly time: PageTime,
    private readonly redactor: Redactor,
  ) {}

  /** What a reader can see, or can scroll to. */
  async screen(bridge: PageBridge, detail: Detail = "record"): Promise<Screen> {
    const { version } = this.time;
    const last = this.last.get(detail);
    if (last?.bridge === bridge && last.version === version) return last.screen;
    const screen = await this.readScreen(bridge, detail);
    this.last.set(detail, { bridge, version, screen });
    return screen;
  }

  async describe(bridge: PageBridge, found: Match[]): Promise<ElementInfo[]> {
    await this.redactor.learnSecrets(bridge);
    const entries = await byFrame(found, (frame, ids) => bridge.call(frame, "entries", ids));
    return toElementInfos(
      bridge,
      found.flatMap((each, index) => (entries[index] ? { ...entries[index], ...each } : [])),
    );
  }

  /** The screen as a capture has it: masks move what stands beside them, and hide elements and words. */
  async underMasks(bridge: PageBridge, screen: Screen): Promise<Screen> {
    const refs = screen.elements.flatMap((element) => elementRefs.get(element) ?? []);
    const places = await measure(bridge, refs);
    const named = places.filter((_, index) =>
      /^(heading|dialog|alertdialog)$/.test(screen.elements[index]?.role ?? ""),
    );
    const entries = await byFrame(named, (frame, ids) => bridge.call(frame, "entries", ids));
    const elements = screen.elements.map((element, index) => {
      const place = places[index] as Match;
      const label = place.state === "hidden" ? "" : entries[named.indexOf(place)]?.info.label;
      return {
        ...element,
        box: roundBox(place.box),
        label: element.control ? element.label : (label ?? element.label),
      };
    });
    const dialog = screen.elements.findLastIndex(
      ({ role, label }) => /dialog$/.test(role) && label === screen.dialog,
    );
    return { ...screen, elements, dialog: elements[dialog]?.label ?? screen.dialog };
  }

  private async readScreen(bridge: PageBridge, detail: Detail): Promise<Screen> {
    if (!this.redactor.isEmpty) await this.redactor.learnSecrets(bridge);
    const frames = await bridge.eachFrame(async (frame) => {
      const inventory = await bridge.call(frame, "inventory", detail);
      this.redactor.addSecrets(inventory.secrets);
      const places = await toWindowCoordinates(
        bridge,
        frame,
        inventory.entries.map(({ info: _info, ...place }) => place),
      );
      const entries = inventory.entries.map(
        (entry, index): Listed => ({ ...entry, frame, ...places[index] }),
      );
      return {
        ...inventory,
        frame,
        entries: entries.filter(isReachable),
      };
    });
    const shown = frames.filter(({ frame, entries }) => frame === bridge.main || entries.length > 0);
    const listed = shown.flatMap(({ entries }) => entries);
    const elements = await toElementInfos(bridge, listed);
    for (const [index, element] of elements.entries()) elementRefs.set(element, listed[index] as Match);
    const { title = "", width = 0, height = 0 } = frames[0] ?? {};
    return {
      url: bridge.page.url(),
      title,
      dialog: shown.find(({ dialog }) => dialog !== undefined)?.dialog,
      width,
      height,
      testIds: {
        visible: elements.filter(({ testid }) => testid !== undefined).length,
        total: frames.reduce((sum, { testIds }) => sum + testIds, 0),
      },
      headings: shown.flatMap(({ headings }) => headings),
      messages: shown.flatMap(({ messages }) => messages),
      elements,
      omitted: frames.reduce((sum, { omitted }) => sum + omitted, 0),
    };
  }
}

/** Each frame makes its targets unique within itself; a twin in another frame is told apart by `nth`. */
async function toElementInfos(bridge: PageBridge, listed: Listed[]): Promise<ElementInfo[]> {
  const all = listed.map(({ info, box }): ElementInfo => ({ ...info, box: roundBox(box) }));
  if (bridge.frames().length === 1) return all;
  const everywhere = await locate(
    bridge,
    all.map(({ target }) => target),
  );
  return all.map((info, index) => {
    const twins = everywhere[index]?.filter(isReachable) ?? [];
    const place = twins.findIndex(
      ({ frame, id }) => frame === listed[index]?.frame && id === listed[index]?.id,
    );
    return twins.length > 1 && place >= 0 ? { ...info, target: { ...info.target, nth: place + 1 } } : info;
  });
}
