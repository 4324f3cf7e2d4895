import { openProject } from "../manifest/load.js";
import { plural } from "../report/text.js";
import { type Review, type ReviewOptions, reviewManual } from "../review/manual.js";
import type { Command } from "./command.js";

export default {
  async execute(options, context) {
    const ids = [...(options.ids ?? []), ...(options.chapter ?? [])];
    const { project, problems } = await openProject(context, ids);
    const review = await reviewManual(project, { ...options, ids });
    // validate's warnings are of missing translations, which review reports itself.
    const errors = problems.filter(({ severity }) => severity === "error");
    return { result: review.result, problems: [...errors, ...review.problems] };
  },
  describe({ chapters }) {
    const passed = chapters.filter((chapter) => chapter.passed).length;
    return [`${passed} of ${plural(chapters.length, "chapter")} passed review.`];
  },
} satisfies Command<ReviewOptions & { chapter?: string[] }, Review>;
