const TALLEST_BAND = 176;
const SMALLEST_TYPE = 11;

const sections = (): HTMLElement[] => [...document.querySelectorAll("section")];

/** Gives the captions one height, that of the band below the screen, and the title that of the whole video. */
export async function layOutCaptions(): Promise<void> {
  await document.fonts.ready;
  const [title, ...captions] = sections();
  for (const caption of captions)
    for (let size = 23; caption.offsetHeight > TALLEST_BAND && size >= SMALLEST_TYPE; size--)
      caption.style.fontSize = `${size}px`;
  const tallest = Math.min(TALLEST_BAND, Math.max(...captions.map(({ offsetHeight }) => offsetHeight)));
  // H.264 in yuv420p needs even sides.
  const band = 2 * Math.ceil(tallest / 2);
  for (const caption of captions) caption.style.height = `${band}px`;
  if (title) title.style.height = `${innerHeight + band}px`;
}

/** Where each caption is in the picture of this page. */
export function captionPlaces(): { top: number; height: number }[] {
  return sections().map(({ offsetTop, offsetHeight }) => ({ top: offsetTop, height: offsetHeight }));
}
