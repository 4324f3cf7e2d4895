/** The edits that mutate.js makes, for the most common changes. */
export const id = (testid) => `[data-testid="${testid}"]`;
export const rename = (from, to) => ({ on: id(from), set: { "data-testid": to } });
export const strip = (testid) => rename(testid, null);
export const remove = (on) => ({ on, remove: true });
export const tuck = (on, as, label) => ({ on, tuck: { as, label } });
export const lookalike = (on, copy) => ({ on, lookalike: copy });

export const repairable = (name, chapter, edits, ...right) => ({
  name,
  chapter,
  edits: [edits].flat(),
  right,
});
export const unrepairable = (name, chapter, edits) => ({ name, chapter, edits: [edits].flat() });
