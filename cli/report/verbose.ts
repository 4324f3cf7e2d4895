let sink: ((line: string) => void) | undefined;

/** `--verbose` gives the printer here. */
export function setVerboseSink(write: (line: string) => void): void {
  sink = write;
}

/** `line` is called only when somebody listens. It must hold no secret. */
export function logVerbose(line: () => string): void {
  sink?.(line());
}
