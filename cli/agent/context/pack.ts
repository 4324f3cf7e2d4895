import { isKind } from "../../manifest/actions/index.js";
import { createEdition, manualLocales } from "../../manifest/edition.js";
import { listFolder, YAML } from "../../manifest/folder.js";
import type { Chapter, Project } from "../../manifest/project.js";
import { fillText } from "../../manifest/wording/fill.js";
import { cleanText, readText } from "../../manifest/yaml/text-file.js";
import { disclose } from "../../secrets/disclose.js";
import { projectSecrets } from "../../secrets/store.js";
import { listProjectVariables } from "../reach.js";
import { examples, format, loop, rules } from "./guide.js";

export interface ContextPack {
  /** The whole pack, as Markdown. */
  text: string;
  chapters: { id: string; file: string; title: string }[];
  /** The project's files that are quoted in it. */
  files: string[];
}

interface Quoted {
  file: string;
  text: string;
}

/** `howTo` takes the place of the loop for the command line. */
export function contextPack(project: Project, howTo: string = loop): ContextPack {
  const read = (file: string): Quoted => ({ file, text: cleanText(readText(project.root, file)) });
  const notes = listFolder(project.root, "agent", /\.(md|markdown|txt)$/i).map(({ file }) => read(file));
  const own = exampleFiles(project).map(read);
  const madeUp = examples
    .slice(own.length)
    .map(({ file, text }) => ({ file: `${file} (of a made-up app)`, text }));
  const chapters = project.chapters.map((chapter) => ({
    id: chapter.id,
    file: chapter.origin.file,
    title: inFirstLocale(project, chapter.title),
  }));
  const sections = [
    `# Writing a chapter of the manual “${inFirstLocale(project, project.manual.title)}”`,
    howTo,
    format,
    rules,
    describeSettings(project),
    chapterList(project),
    // The padding that aligns a table is a large part of its size, and of no use to a model.
    ...notes.map(
      ({ file, text }) =>
        `## ${file}\n\n${text
          .replace(/ {2,}\|/g, " |")
          .replace(/-{4,}(?= ?\|)/g, "---")
          .trim()}`,
    ),
    ...[...own, ...madeUp].map(
      ({ file, text }) => `## Example: ${file}\n\n\`\`\`yaml\n${text.trim()}\n\`\`\``,
    ),
  ];
  const files = [...notes, ...own].map(({ file }) => file);
  return disclose({ text: sections.join("\n\n"), chapters, files }, projectSecrets(project), {
    chapters: { id: "ours" },
    files: "ours",
  });
}

function inFirstLocale({ manual }: Project, words: Chapter["title"]): string {
  return fillText(words, manual, createEdition(manual, manualLocales(manual)[0] ?? "en"));
}

/** The examples in agent/, or else the shortest chapters that have both a check and a picture. */
function exampleFiles({ root, chapters }: Project): string[] {
  const has = ({ plan }: Chapter, kind: "check" | "capture") => plan.some(({ step }) => isKind(step, kind));
  const whole = chapters.filter((chapter) => has(chapter, "check") && has(chapter, "capture"));
  const shortest = whole.sort((a, b) => a.plan.length - b.plan.length).map(({ origin }) => origin.file);
  return [...listFolder(root, "agent/examples", YAML).map(({ file }) => file), ...shortest].slice(0, 2);
}

function describeSettings(project: Project): string {
  const { manual, flows } = project;
  const { width, height } = createEdition(manual, "en").screen;
  const locales = manualLocales(manual);
  const banned = manual.review?.banned ?? [];
  const facts: [string, string[]][] = [
    ["App", [(manual.app.url ?? manual.app.mode ?? "").replace(/\/\/[^/]*@/, "//"), `${width}×${height}`]],
    [locales.length > 1 ? "Locales (write every text in each)" : "Locale", locales],
    ["Variants", Object.keys(manual.variants ?? {})],
    ["Roles", Object.keys(manual.roles ?? {})],
    ["Flows, in manifest/flows", Object.keys(flows)],
    ["Variables that steps may use", [...new Set(listProjectVariables(project))]],
    [
      "Requests that do not count as writes",
      [
        ...(manual.reads ?? []),
        ...(manual.block ?? []),
        ...(manual.mocks ?? []).map(({ request }) => request),
      ],
    ],
    ["Banned terms", Array.isArray(banned) ? banned : Object.keys(banned)],
    [
      "The app's data",
      [manual.app.reset ? "is put back before each run" : "is never put back, so every write stays"],
    ],
    ["Pictures are written to", [`${manual.output ?? "output"}/<locale>/images`]],
  ];
  const lines = facts
    .filter(([, values]) => values.length > 0)
    .map(([name, values]) => `- ${name}: ${values.join(", ")}`);
  return ["## This manual", "", ...lines].join("\n");
}

function chapterList(project: Project): string {
  const lines = project.chapters.map(({ origin, title, role, needs, writes }) => {
    const traits = [
      role && `as ${role}`,
      needs?.length && `needs ${needs.join(", ")}`,
      Array.isArray(writes) && "writes",
    ];
    return [`- ${origin.file}: ${inFirstLocale(project, title)}`, ...traits.filter(Boolean)].join("; ");
  });
  const all = [...lines, ...project.broken.map((id) => `- ${id}: does not pass \`validate\``)];
  return `## Chapters\n\n${all.join("\n") || "None yet."}`;
}
