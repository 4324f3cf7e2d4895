import { closeOverlay, openOverlay } from "./overlay.js";
import { all, part } from "./part.js";

const dialog = part<HTMLDialogElement>("Enlarged");
const stage = part("Stage");
const isZoomed = () => dialog.classList.contains("zoomed");

export function enablePictureViewer(): void {
  for (const button of all(".enlarge")) button.addEventListener("click", () => open(button));
  part("Close").addEventListener("click", closeOverlay);
  part("Zoom").addEventListener("click", () => zoom(!isZoomed()));
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    closeOverlay();
  });
  // A browser may close a dialog without asking.
  dialog.addEventListener("close", () => {
    if (!dialog.open && stage.hasChildNodes()) closeOverlay();
  });
  stage.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLImageElement)) return closeOverlay();
    const { width, height } = event.target;
    zoom(!isZoomed(), { x: event.offsetX / width, y: event.offsetY / height });
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === "+" || event.key === "=") zoom(true);
    if (event.key === "-") zoom(false);
    if (event.key === "Enter" && event.target === stage) zoom(!isZoomed());
  });
}

function open(button: HTMLElement): void {
  const source = button.querySelector("img") as HTMLImageElement;
  const picture = new Image();
  picture.alt = source.alt;
  const showSource = () => {
    picture.src = source.src;
    // A pixel of the picture to a pixel of the screen, but never smaller than the app was.
    const width = Math.max(Number(source.getAttribute("width")), source.naturalWidth / devicePixelRatio);
    picture.style.setProperty("--real-width", `${width}px`);
    picture.style.setProperty(
      "--ratio",
      `${source.getAttribute("width")} / ${source.getAttribute("height")}`,
    );
  };
  showSource();
  // The picture may not have arrived yet.
  source.addEventListener("load", showSource);
  openOverlay(() => {
    source.removeEventListener("load", showSource);
    stage.replaceChildren();
    part("Legend").replaceChildren();
    dialog.close();
    button.focus({ preventScroll: true });
  });
  const caption = button.closest("figure")?.querySelector("figcaption")?.cloneNode(true);
  stage.replaceChildren(picture);
  part("Legend").replaceChildren(...(caption?.childNodes ?? []));
  dialog.showModal();
  zoom(false);
}

/** `centre` is the point of the picture to keep in the middle, in parts of its width and height. */
function zoom(zoomed: boolean, centre = { x: 0.5, y: 0.5 }): void {
  dialog.classList.toggle("zoomed", zoomed);
  part("Zoom").setAttribute("aria-pressed", String(zoomed));
  stage.scrollTo(
    centre.x * stage.scrollWidth - stage.clientWidth / 2,
    centre.y * stage.scrollHeight - stage.clientHeight / 2,
  );
}
