import type { Element } from "hast";
import { h, s } from "hastscript";

const paths = {
  menu: "M4 6h16M4 12h16M4 18h16",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0ZM15.2 15.2 20 20",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5Z",
  close: "M6 6l12 12M18 6 6 18",
  play: "M7 4.5v15l12-7.5Z",
  pointer: "M5 4l6 16 2.5-6.5L20 11Z",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7Z",
};

export function iconElement(icon: keyof typeof paths): Element {
  return s("svg", { viewBox: "0 0 24 24", ariaHidden: "true" }, s("path", { d: paths[icon] }));
}

export function iconButton(icon: keyof typeof paths, label: string, properties: object): Element {
  return h(
    "button.icon",
    { type: "button", ariaLabel: label, title: label, ...properties },
    iconElement(icon),
  );
}
