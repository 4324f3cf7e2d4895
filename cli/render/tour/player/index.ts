// tours/player.js, which an app includes on each of its pages.
import { TOUR_VERSION, type Tour } from "../tour.js";
import { Player, type Position } from "./player.js";

/** The tab's storage carries a tour across page loads. It holds the tour and its position, and nothing that was typed. */
const SAVED = "manualwright-tour";

interface Saved {
  tour: Tour;
  position: Position;
}

let player: Player | undefined;
/** The tour that was under way when this page loaded, until the page asks for it. */
let resumed: string | undefined;

/** Without storage, as in a sandboxed frame, a tour lasts as long as its page. */
function withStorage<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

function play({ tour, position }: Saved): void {
  player?.stop();
  player = new Player(tour, position, {
    moved: (now) => withStorage((storage) => storage.setItem(SAVED, JSON.stringify({ tour, position: now }))),
    ended() {
      player = undefined;
      resumed = undefined;
      withStorage((storage) => storage.removeItem(SAVED));
    },
  });
}

function resume(): void {
  const saved: Saved | undefined = withStorage((storage) => JSON.parse(storage.getItem(SAVED) ?? ""));
  player?.stop();
  if (saved?.tour?.formatVersion !== TOUR_VERSION) return;
  play(saved);
  resumed = saved.tour.id;
}

function whenParsed(work: () => void): void {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", work, { once: true });
  else work();
}

const api = {
  /** Takes the parsed content of `tours/<id>.json`. */
  start(tour: Tour): void {
    if (tour?.formatVersion !== TOUR_VERSION || !Array.isArray(tour.steps))
      throw new TypeError(
        "manualwrightTour.start takes the parsed content of a tours/<id>.json that was built with this player.",
      );
    whenParsed(() => {
      // A page that starts its tour whenever it loads must not send the user back to the first step.
      const continues = resumed === tour.id && player?.tour.locale === tour.locale;
      resumed = undefined;
      if (!continues) play({ tour, position: { step: 0, action: 0 } });
    });
  },
  stop(): void {
    whenParsed(() => player?.end());
  },
};

if (!("manualwrightTour" in window)) {
  Object.assign(window, { manualwrightTour: api });
  whenParsed(resume);
  // A page that comes back from the browser's cache still has the position at which it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && resume());
}
