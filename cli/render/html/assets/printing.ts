import { all } from "./part.js";

export function enableChapterPrinting(): void {
  const choose = (chosen?: HTMLElement) => {
    for (const chapter of all(".chapter")) chapter.classList.toggle("printed-alone", chapter === chosen);
  };
  for (const chapter of all(".chapter")) {
    chapter.querySelector(".print-chapter")?.addEventListener("click", () => {
      choose(chapter);
      print();
    });
  }
  addEventListener("afterprint", () => choose());
}
