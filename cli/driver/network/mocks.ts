import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { lookup } from "mrmime";
import type { Chapter, Origin, Project } from "../../manifest/project.js";
import type { Mock } from "../../manifest/schema/values.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { Secrets } from "../../secrets/store.js";
import { matcherFor, type RequestMatcher } from "./pattern.js";
import type { HeldRequest, Reply } from "./request.js";

export interface LoadedMock {
  pattern: string;
  matches: RequestMatcher;
  reply: Reply;
}

/** A chapter's own mocks come before the manual's. */
export function loadMocks(
  project: Project,
  chapter: Chapter | undefined,
  secrets: Secrets,
): Promise<LoadedMock[]> {
  const owners = [...(chapter ? [chapter] : []), { mocks: project.manual.mocks, origin: project.origin }];
  return Promise.all(
    owners.flatMap(({ mocks = [], origin }) =>
      mocks.map(async (mock, index) => ({
        pattern: mock.request,
        matches: matcherFor(secrets.expand(mock.request)),
        reply: await loadReply(project, mock, origin.at("mocks", index, "file")),
      })),
    ),
  );
}

async function loadReply(
  project: Project,
  { json, file, status = 200 }: Mock,
  place: ReturnType<Origin["at"]>,
): Promise<Reply> {
  if (file === undefined) {
    return {
      status,
      headers: { "content-type": "application/json" },
      body: Buffer.from(JSON.stringify(json) ?? ""),
    };
  }
  const body = await readFile(resolve(project.root, file)).catch(({ code }) =>
    fail(
      "MOCK_UNREADABLE",
      `The mock's file ${file} cannot be read (${code}). Its path starts at the project folder.`,
      {
        ...place,
        next: [command("validate")],
      },
    ),
  );
  const type = lookup(file) ?? "application/octet-stream";
  return {
    status,
    headers: { "content-type": type.startsWith("text/") ? `${type}; charset=utf-8` : type },
    body,
  };
}

/** A mock also answers the CORS preflight for its request, since the server may not be there at all. */
export function mockFor(
  mocks: LoadedMock[],
  request: HeldRequest,
): { pattern?: string; reply: Reply } | undefined {
  const {
    origin,
    "access-control-request-method": asked,
    "access-control-request-headers": names,
  } = request.headers;
  const preflight = request.method === "OPTIONS" && asked !== undefined;
  const mock = mocks.find(({ matches }) =>
    matches(preflight ? { method: asked, url: request.url } : request),
  );
  if (!mock) return undefined;
  const cors = { "access-control-allow-origin": origin ?? "*", "access-control-allow-credentials": "true" };
  if (!preflight)
    return { pattern: mock.pattern, reply: { ...mock.reply, headers: { ...mock.reply.headers, ...cors } } };
  const allowed = { "access-control-allow-methods": asked, "access-control-allow-headers": names ?? "*" };
  return { reply: { status: 204, headers: { ...cors, ...allowed }, body: new Uint8Array() } };
}
