import type { CodeTable } from "./shape.js";

export const publishCodes = {
  EDITED_BY_HAND: [1, "A generated file was edited, and would be overwritten."],
  FORMAT_UNUSED: [1, "`build --to` names a video, walkthrough or tour, and no chapter has that key."],
  VIDEO_UNSUPPORTED: [3, "The browser cannot encode H.264, so a video was not built."],
  IMAGE_UNREADABLE: [1, "The logo, or a picture that a chapter supplies, is missing or is not a picture."],
  FONT_UNREADABLE: [1, "The file that `theme.font` names is missing or is not a font."],
  TEMPLATE_UNREADABLE: [1, "The file that `theme.wordTemplate` names is not a Word template or document."],
  STYLE_SHEET_UNUSABLE: [1, "The `theme.css` file, or a file that it names, is missing or is on the web."],
} as const satisfies CodeTable;
