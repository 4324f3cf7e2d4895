import { inEdition, inStep } from "../manifest/positions.js";
import type { Project } from "../manifest/project.js";
import type { Subject } from "../output/subjects.js";
import { drawShot } from "../render/picture.js";
import { error, type Problem } from "../report/problem.js";
import { listPictures, type Picture } from "./shots.js";

function framing({ shot }: Picture): string {
  return JSON.stringify([shot?.crop.width, shot?.crop.height, shot?.marks.map(({ label }) => label)]);
}

/** Pictures are compared as the reader gets them, so the same screen with other badges is no twin. */
export async function reviewTwins(project: Project, subject: Subject): Promise<Problem[]> {
  const pictures = listPictures(subject);
  const drawn: { picture: Picture; png: Uint8Array }[] = [];
  const problems: Problem[] = [];
  for (const picture of pictures) {
    const { planned, step, shot } = picture;
    if (!shot?.png || !pictures.some((other) => other !== picture && framing(other) === framing(picture)))
      continue;
    const { png } = await drawShot(project, step, shot);
    const twin = drawn.find((earlier) => Buffer.compare(earlier.png, png) === 0)?.picture.planned;
    drawn.push({ picture, png });
    if (!twin) continue;
    const message = `Picture ${shot.name} is the same as ${twin.shot} in step ${twin.number}. Remove one, or wait for what should have changed between them.`;
    const details = { ...inStep(subject.chapter, planned), ...inEdition(subject.edition) };
    problems.push(error("REVIEW_TWIN_PICTURES", message, details));
  }
  return problems;
}
