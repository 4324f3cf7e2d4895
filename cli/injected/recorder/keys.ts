import { real } from "../clock/real.js";
import { visibleText } from "../dom/text.js";
import { closest, getShadowRoot, queryAll } from "../dom/tree.js";
import { MENU, TOGGLE } from "../labels/kinds.js";
import { elementRole, hasControlRole, isDisabled } from "../labels/naming.js";
import { isMultiline, readText, textFieldAt } from "./field-text.js";
import {
  activeOption,
  isInOpenList,
  isListOpen,
  listAt,
  noteListUse,
  optionLabel,
  recordChoice,
  recordClosing,
  recordSelect,
} from "./lists.js";
import { eventElement, later, onUser } from "./page/events.js";
import { causedWrite, wasAnswered } from "./page/reactions.js";
import { rememberPasswordFields } from "./passwords.js";
import { recordReveals } from "./reveals.js";
import { SLIDER, watchSliders } from "./sliders.js";
import { addStep, lastStep } from "./steps.js";
import { describe } from "./subject.js";
import { isChecked, recordToggle } from "./toggles.js";
import { beginTyping, describeField, expectEdit } from "./typing.js";

const NO_KEY =
  /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified|Audio.*|Media.*)$/;
const MOVES = /^(Arrow\w+|Home|End|PageUp|PageDown)$/;
/** With Control or Command, these edit the text of a field. */
const EDITING = /^([acvxyz]|Backspace|Delete|Insert)$/i;
/** With Control or Command, these are the browser's, unless the app takes them. */
const BROWSER_SHORTCUT = /^([acdfghjlnprtuw\d=+-]|Tab|Page\w+|Home|End)$/i;
/** The click that a key makes comes within this time of its release. */
const KEY_CLICK = 100;

let keyIsDown = false;
let verifyToggle: (() => void) | undefined;
let lastKeyAt = Number.NEGATIVE_INFINITY;
/** The user has moved the focus since this step, which a replay would not. */
let movedFocusAfter: string | undefined | false = false;

/** Whether a click without a pointer is the doing of a key. */
export function isRecordedKey(): boolean {
  return real.now() - lastKeyAt < KEY_CLICK || !navigator.userActivation.isActive || keyIsDown;
}

function hasCommandKey(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

function keyName(event: KeyboardEvent): string {
  const isMac = /Mac/.test(navigator.platform);
  const printable = [...event.key].length === 1;
  // Playwright knows the keys of a US keyboard, and Option+s gives "ß".
  const key =
    event.key === " "
      ? "Space"
      : printable && event.key > "~" && hasCommandKey(event)
        ? event.code
        : event.key;
  const held = [
    event.ctrlKey && "Control",
    event.metaKey && (isMac ? "ControlOrMeta" : "Meta"),
    event.altKey && "Alt",
    event.shiftKey && (!printable || hasCommandKey(event) || event.key === " ") && "Shift",
  ];
  return [...held.filter(Boolean), key].join("+");
}

/** Gives what records the key. It names its element where the steps before do not leave the focus there. */
function preparePress(event: KeyboardEvent, element: Element, named = false): () => void {
  const moved =
    movedFocusAfter === lastStep()?.key && !element.matches("html, body") && event.key !== "Escape";
  const on = named || moved ? { element, subject: describeField(element) } : {};
  const key = keyName(event);
  return () =>
    void addStep(/^[^\0-~]$/u.test(key) ? { action: "type", text: key } : { action: "press", key }, on);
}

function pressIfTaken(event: KeyboardEvent, element: Element): void {
  const record = preparePress(event, element);
  later(() => (event.defaultPrevented || wasAnswered(event)) && record());
}

/** True when the key belongs to a list that the app draws. */
function listKey(event: KeyboardEvent, element: Element, field: Element | undefined): boolean {
  const { key } = event;
  const list = listAt(element);
  if (!isInOpenList(element)) {
    if (!list || key === "Tab" || key === "Escape") return false;
    const subject = noteListUse(list);
    if (field) return MOVES.test(key);
    // A closed list may take arrows and letters as a choice.
    const before = visibleText(list);
    later(() => {
      const shown = visibleText(list);
      if (subject && !isListOpen() && shown !== before) recordSelect(list, subject, [shown]);
    }, 50);
    return true;
  }
  const option = activeOption(element);
  if (key === "Escape") recordClosing();
  else if (option && (key === "Enter" || (key === " " && !field))) recordChoice(option);
  else if (option && key === "Tab") {
    const label = optionLabel(option);
    const around = (list ?? element).parentElement?.parentElement ?? element;
    later(() => {
      const shown = `${field ? readText(field) : ""} ${visibleText(around)}`;
      if (!isListOpen() && shown.includes(label)) recordChoice(option, label);
    }, 50);
  } else return MOVES.test(key) || (!field && key.length === 1);
  return true;
}

function fieldKey(event: KeyboardEvent, field: Element): void {
  const { key } = event;
  const commands = hasCommandKey(event);
  const printable = [...key].length === 1;
  const typesSign = event.altKey && !event.ctrlKey && printable && key > "~";
  if (key === "Enter" && (commands || !isMultiline(field))) preparePress(event, field, true)();
  else if (key === "Escape") preparePress(event, field)();
  else if (MOVES.test(key)) {
    // These step a number or a part of a date.
    if (!isMultiline(field) && /Up|Down/.test(key)) expectEdit(field, false);
  } else if (commands && !EDITING.test(key) && !typesSign) shortcut(event, field);
  else if (!printable && !/^(Enter|Backspace|Delete|Insert)$/.test(key)) pressIfTaken(event, field);
  else if (commands && /^[ac]$/i.test(key)) beginTyping(field);
  else editingKey(event, field);
}

function editingKey(event: KeyboardEvent, field: Element): void {
  const { key } = event;
  const commands = hasCommandKey(event);
  const before = readText(field);
  expectEdit(field, commands || /^(Backspace|Delete)$/.test(key));
  if (commands || !/^(Enter|[,; ])$/.test(key) || before === "") return;
  // A chat's field sends its text at Enter, and a field of tags makes one at a comma.
  const record = preparePress(event, field, true);
  later(() => {
    const kept =
      field.isConnected && readText(field) !== "" && !(causedWrite(event) && readText(field) === before);
    if (event.defaultPrevented && !kept) record();
  }, 50);
}

function shortcut(event: KeyboardEvent, element: Element): void {
  const isBrowsers = BROWSER_SHORTCUT.test(event.key) || (event.altKey && MOVES.test(event.key));
  if (isBrowsers) pressIfTaken(event, element);
  else preparePress(event, element)();
}

function focusedElement(): Element | undefined {
  let element = document.activeElement ?? undefined;
  while (element && getShadowRoot(element)?.activeElement)
    element = getShadowRoot(element)?.activeElement ?? undefined;
  return element;
}

/** Arrows choose among radio buttons and tabs, and only move through a menu. */
function arrowKey(event: KeyboardEvent, element: Element): void {
  const role = elementRole(element);
  if (role === "radio" || role === "tab") {
    const selected = new Set(queryAll("[role=tab][aria-selected=true]"));
    later(() => {
      const now = focusedElement();
      if (!now || now === element) return;
      if (role === "radio" && isChecked(now)) recordToggle(now, true);
      else if (now.matches("[aria-selected=true]") && !selected.has(now))
        addStep({ action: "click" }, { element: now, subject: describe(now) });
    }, 50);
  } else if (element.matches("[aria-haspopup]:not([aria-expanded=true])")) {
    const subject = describe(element);
    later(
      () => element.matches("[aria-expanded=true]") && addStep({ action: "click" }, { element, subject }),
      50,
    );
  } else if (closest(element, `${MENU}, [role=menubar], [role=toolbar]`)) movedFocusAfter = lastStep()?.key;
  else {
    const record = preparePress(event, element);
    later(() => event.defaultPrevented && record());
  }
}

function controlKey(event: KeyboardEvent, focused: Element): void {
  const { key } = event;
  const pointed = focused.getAttribute("aria-activedescendant");
  const element = (pointed && (focused.getRootNode() as Document).getElementById(pointed)) || focused;
  const role = elementRole(element);
  const clicks =
    key === "Enter" ? /^(button|link|tab|option|menuitem\w*)$/ : /^(button|tab|option|menuitem\w*)$/;
  if (focused.matches(SLIDER)) watchSliders([focused])();
  else if (MOVES.test(key)) arrowKey(event, focused);
  else if (key === "Escape") preparePress(event, focused)();
  else if (key === " " && element.matches(TOGGLE)) {
    if (!event.repeat && !isDisabled(element)) verifyToggle = recordToggle(element);
  } else if ((key === "Enter" || key === " ") && clicks.test(role)) {
    if (event.repeat || element.matches("input[type=file]")) return;
    const subject = describe(element);
    recordReveals(element);
    noteListUse(element, subject);
    addStep({ action: "click" }, { element, subject });
  } else if (key === "Enter" && hasControlRole(focused)) preparePress(event, focused, true)();
  else if (!closest(focused, MENU)) pressIfTaken(event, focused);
}

function recordKey(event: KeyboardEvent): void {
  if (NO_KEY.test(event.key ?? "Unidentified") || event.isComposing) return;
  const element = eventElement(event);
  const field = textFieldAt(element);
  if (!field) rememberPasswordFields();
  // The browser works its own lists, and passes Escape on only when the list is closed.
  const isNative =
    element.matches("option") || (element.matches("select") && !/^(Escape|Tab)$/.test(event.key));
  if (!hasCommandKey(event) && (isNative || listKey(event, element, field))) return;
  if (event.key === "Tab" && !hasCommandKey(event)) {
    movedFocusAfter = lastStep()?.key;
    if (field && isMultiline(field)) expectEdit(field, false);
  } else if (field) fieldKey(event, field);
  else if (hasCommandKey(event)) shortcut(event, element);
  else controlKey(event, element);
}

export function recordKeys(): void {
  onUser("keydown", (event) => {
    keyIsDown = true;
    recordKey(event);
  });
  onUser("keyup", () => {
    [keyIsDown, lastKeyAt] = [false, real.now()];
    if (verifyToggle) later(verifyToggle);
    verifyToggle = undefined;
  });
}
