import type { CodeTable } from "./shape.js";

export const reviewCodes = {
  REVIEW_NO_OUTCOME: [1, "A task does not tell the reader what it achieves."],
  REVIEW_NO_CHECK: [
    1,
    "A task has no `expect` or `waitFor` after its last write or, with no write, after its first action.",
  ],
  REVIEW_TWIN_PICTURES: [1, "Two pictures of a chapter are the same."],
  REVIEW_SPINNER: [1, "A picture shows a spinner or a skeleton that the chapter does not point at."],
  REVIEW_ERROR_SHOWN: [1, "A picture shows an error message that the chapter neither points at nor expects."],
  REVIEW_TOO_MANY_BADGES: [1, "A picture has more than 8 badges."],
  REVIEW_EMPTY_LEGEND: [
    1,
    "A legend says nothing: it is blank, filler, a test id, or only repeats the label.",
  ],
  REVIEW_UNNAMED_STEP: [
    1,
    "A step operates an element that has neither words nor an icon, and has no `label` or `say`.",
  ],
  REVIEW_DOUBTFUL_LABEL: [1, "A sentence names a control by words that may not be its name."],
  REVIEW_LABEL_NOT_SHOWN: [1, "A sentence names a control by words that are not on the screen."],
  REVIEW_AMBIGUOUS_STEP: [1, "A sentence fits several controls on the screen."],
  REVIEW_UNTRANSLATED: [1, "Text is not in the language of the edition that shows it."],
  REVIEW_BRITTLE_TARGET: [1, "A target relies on position, on the page's structure or on a generated name."],
  REVIEW_BANNED_TERM: [1, "The wording uses a term listed under `review.banned`."],
  REVIEW_SMALL_PRINT: [1, "The text in a picture would print below 6 pt."],
} as const satisfies CodeTable;

export const upkeepCodes = {
  LABEL_CHANGED: [1, "A label on screen differs from the one in the lock."],
  CONTROL_APPEARED: [1, "A picture would now show a control that the lock does not have."],
  CONTROL_LEFT: [1, "A control that the lock has in a picture is no longer there."],
  WRITES_CHANGED: [1, "A chapter sends other writes than the lock has."],
  PIXELS_CHANGED: [1, "A picture looks different, though its controls and their labels are the same."],
  PAGE_CHANGED: [1, "A run would write other text than the published page has."],
  CHAPTER_NOT_LOCKED: [1, "A chapter has no lock for an edition, so there is nothing to compare it with."],
  CHAPTER_EDITED: [1, "A chapter's steps have been edited since its lock was written."],
  REPORT_NOT_WRITTEN: [2, "A report cannot be written to the file that the command line names."],
  COVERAGE_BELOW_MINIMUM: [1, "The manual covers a smaller share of the controls than `--min` asks for."],
  IGNORE_UNUSED: [1, "An entry of `coverage.ignore` or `review.ignore` can match nothing."],
  ...reviewCodes,
} as const satisfies CodeTable;
