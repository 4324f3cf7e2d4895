/** Below this a screen's words cannot be read, so a small window shows only the part around the spot. */
const LEAST_SCALE = 0.5;
const CLOSE_SCALE = 0.8;
const SWIPE = 50;

const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const [stage, screen, spot, goal] = [part("stage"), part("screen"), part("spot"), part("goal")];
const [previous, next, again] = [part("previous") as HTMLButtonElement, part("next"), part("again")];
const slides = [...document.querySelectorAll("section")];
const images = [...screen.querySelectorAll("img")];
const forwards = document.dir === "rtl" ? -1 : 1;
let position = 0;

function show(wanted: number): void {
  const focused = document.activeElement;
  position = Math.max(0, Math.min(slides.length - 1, wanted));
  const isLast = position === slides.length - 1;
  const { dataset } = slides[position] as HTMLElement;
  for (const [index, slide] of slides.entries()) slide.hidden = index !== position;
  for (const image of images) image.hidden = image.dataset.screen !== dataset.screen;
  spot.ariaLabel = dataset.label ?? "";
  spot.hidden = !dataset.spot;
  goal.hidden = !dataset.goal;
  previous.disabled = position === 0;
  next.hidden = isLast;
  again.hidden = !isLast;
  (document.querySelector("progress") as HTMLProgressElement).value = position;
  layOut();
  if (focused?.matches("[hidden], :disabled")) (isLast ? again : next).focus({ preventScroll: true });
}

function layOut(): void {
  const { dataset } = slides[position] as HTMLElement;
  const image = images.find(({ hidden }) => !hidden) as HTMLImageElement;
  const [width, height] = [Number(image.getAttribute("width")), Number(image.getAttribute("height"))];
  const [x = 0, y = 0, spotWidth = width, spotHeight = height] = dataset.spot?.split(",").map(Number) ?? [];
  const fitting = (across: number, down: number): number =>
    Math.min(stage.clientWidth / across, stage.clientHeight / down);
  const whole = Math.min(1.25, fitting(width, height));
  const close = Math.min(CLOSE_SCALE, fitting(spotWidth + 32, spotHeight + 32));
  const scale = whole < LEAST_SCALE && !dataset.goal ? Math.max(whole, close) : whole;
  const offset = (room: number, length: number, middle: number): number =>
    length * scale <= room
      ? (room - length * scale) / 2
      : Math.min(0, Math.max(room - length * scale, room / 2 - middle * scale));
  const left = offset(stage.clientWidth, width, x + spotWidth / 2);
  const top = offset(stage.clientHeight, height, y + spotHeight / 2);
  place(screen, [left, top, width * scale, height * scale]);
  for (const [mark, edges] of [
    [spot, dataset.spot],
    [goal, dataset.goal],
  ] as const)
    place(mark, edges?.split(",").map((edge) => Number(edge) * scale) ?? []);
}

function place({ style }: HTMLElement, [left = 0, top = 0, width = 0, height = 0]: number[]): void {
  Object.assign(style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
}

previous.addEventListener("click", () => show(position - 1));
next.addEventListener("click", () => show(position + 1));
again.addEventListener("click", () => show(0));
stage.addEventListener("click", ({ target }) => {
  if (target === spot || spot.hidden) show(position + 1);
  // A click beside the spot shows where it is.
  else spot.animate({ outlineOffset: ["24px", "2px"] }, 350);
});

addEventListener("keydown", (event) => {
  const moves: Record<string, number> = {
    ArrowRight: forwards,
    ArrowLeft: -forwards,
    ArrowDown: 1,
    ArrowUp: -1,
    Home: -slides.length,
    End: slides.length,
  };
  const move = moves[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(position + move);
});

let touchedAt: number | undefined;
stage.addEventListener("pointerdown", ({ pointerType, isPrimary, clientX }) => {
  touchedAt = pointerType === "touch" && isPrimary ? clientX : undefined;
});
stage.addEventListener("pointerup", ({ clientX }) => {
  const moved = clientX - (touchedAt ?? clientX);
  if (Math.abs(moved) > SWIPE) show(position - Math.sign(moved) * forwards);
});

new ResizeObserver(layOut).observe(stage);
show(0);

export {};
