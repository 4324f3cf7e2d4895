import { describe } from "vitest";
import { testCases } from "../driver/cases.js";

const answer = (status) => (_request, response) =>
  response.writeHead(status, { "content-type": "application/json" }).end("{}");

const routes = {
  "/api/list": answer(200),
  "/api/me": answer(401),
  "/api/down": answer(502),
  "PATCH /api/note": answer(422),
  "POST /api/teams": answer(409),
  "POST /contacts": (_request, response) => response.writeHead(303, { location: "/contacts/1" }).end(),
  "/contacts/1": '<h1>Acme</h1><p style="background:#00c8a0">The contact was added.</p>',
  "/api/browser": ({ headers }, response) => response.end(`${headers["user-agent"]} ${headers["sec-ch-ua"]}`),
  "/api/slow": (request, response) => {
    const delay = Number(new URL(request.url, "http://app").searchParams.get("ms"));
    setTimeout(() => answer(200)(request, response), delay);
  },
  "/api/events": (_request, response) => {
    response.writeHead(200, { "content-type": "text/event-stream" }).write(": open\n\n");
    setTimeout(() => response.write("event: state\ndata: 12\n\n"), 2000);
  },
  "/export/cut.csv": (_request, response) => {
    response.writeHead(200, { "content-type": "text/csv", "content-disposition": "attachment" });
    response.write("order,total\n".repeat(500));
    setTimeout(() => response.destroy(), 700);
  },
};

for (const kind of ["secrets", "actions", "failures", "screens", "neighbours"])
  describe(kind, () => testCases(`unseen/${kind}.yaml`, { routes }));
