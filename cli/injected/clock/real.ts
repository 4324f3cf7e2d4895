/** The browser's own time, taken before the stepped clock replaces it. */
export const real = {
  now: performance.now.bind(performance),
  setTimeout: window.setTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  IntersectionObserver: window.IntersectionObserver,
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

/** A new observer is told of its element after the next frame, in the task that tells all the others. */
function nextIntersections(): Promise<void> {
  return new Promise((resolve) => {
    const observer = new real.IntersectionObserver(() => {
      observer.disconnect();
      resolve();
    });
    observer.observe(document.documentElement);
  });
}

/**
 * Observers, scroll and animation events wait for a painted frame. A frame out of sight is never painted.
 * `intersections` also waits for IntersectionObserver callbacks, which run after the frame's other work.
 */
export async function nextFrame({ intersections = false } = {}): Promise<void> {
  const painted = Promise.all([
    new Promise((resolve) => real.requestAnimationFrame(resolve)),
    intersections && document.documentElement && nextIntersections(),
  ]);
  await Promise.race([painted, sleep(window === top ? 1000 : intersections ? 100 : 50)]);
  await nextTask();
}
