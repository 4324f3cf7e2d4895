/** The browser's own time, taken before the stepped clock replaces it. */
export const real = {
  now: performance.now.bind(performance),
  setTimeout: window.setTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
};

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => real.setTimeout(resolve, ms));
}

/** Lets promises and queued tasks run, without the 4 ms that nested timeouts cost. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

/** Observers, scroll and animation events wait for a painted frame. A frame out of sight is never painted. */
export async function nextFrame(): Promise<void> {
  const painted = new Promise((resolve) => real.requestAnimationFrame(resolve));
  await Promise.race([painted, sleep(window === top ? 1000 : 50)]);
  await nextTask();
}
