let pasted: string | undefined;
let listening: AbortController | undefined;

/** Captures the next paste. The app receives neither its `paste` nor its `keydown` event. */
export function interceptPaste(): void {
  listening = new AbortController();
  const take = (event: Event): void => {
    event.stopImmediatePropagation();
    if (!(event instanceof ClipboardEvent)) return;
    event.preventDefault();
    pasted = event.clipboardData?.getData("text/plain");
  };
  for (const type of ["keydown", "paste"])
    addEventListener(type, take, { capture: true, signal: listening.signal });
}

export function takePasted(): string | undefined {
  const text = pasted;
  listening?.abort();
  pasted = undefined;
  return text;
}
