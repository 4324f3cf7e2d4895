import type { CodeTable } from "./shape.js";

export const pipelineCodes = {
  RECORD_STALE: [1, "A Record is missing, or older than the steps of its chapter."],
  NEED_FAILED: [1, "A chapter was not run, because one that it `needs` did not pass."],
  INSTANCE_UNUSED: [
    1,
    "The app showed the port of a further instance, so the pass was run again on the first.",
  ],
  RESET_MISSING: [1, "A pass began with the data that an earlier pass wrote, as there is no `app.reset`."],
  LOCALES_ALIKE: [1, "The app stayed in another language than the edition's. A warning."],
  SOURCES_EMPTY: [1, "An entry of `app.sources` matches no file, so changes there go unnoticed."],
  SOURCES_MISSING: [
    1,
    "`--changed` skipped chapters, and without `app.sources` it cannot see the app. A warning.",
  ],
  OUTPUT_SHARED: [1, "Another project has published this edition in the same output folder."],
  RUN_SUPERSEDED: [3, "A command was suspended, and another has worked on the project meanwhile."],
  SECRET_WITHDRAWN: [1, "Published files held what is now a secret, and were removed. A warning."],
  MERGE_CONFLICT: [1, "A lock or the list of generated files holds merge-conflict marks."],
  FILE_DAMAGED: [1, "A file that manualwright wrote, such as a lock, can no longer be read."],
  FORMAT_NEWER: [3, "A file was written by a newer manualwright."],
  SHARD_MISSING: [1, "`merge` was not given every shard of one run."],
  SHARD_STALE: [1, "A shard was run on other chapters or steps than the project has now."],
  DISK_FULL: [3, "There is no room for a file."],
  FILE_UNWRITABLE: [3, "A file could not be written or removed."],
} as const satisfies CodeTable;
