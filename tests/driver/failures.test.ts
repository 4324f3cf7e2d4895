import { testCases } from "./cases.js";

/** Longer than the 4 s after which a request used to count as a long poll. */
const SLOW = 4500;

const answer = (status) => (_request, response) =>
  response
    .writeHead(status, { "content-type": "text/html" })
    .end(`<p style="background:#00c8a0;height:40px">Answer ${status}</p>`);
const slowly = (type, body) => (_request, response) =>
  setTimeout(() => response.writeHead(200, { "content-type": type }).end(body), SLOW);
const inTwoParts = (first, second) => (_request, response) => {
  response.writeHead(200, { "content-type": "text/event-stream" }).write(first);
  setTimeout(() => response.end(second), 1500);
};

await testCases("wrong/failures.yaml", {
  routes: {
    ...Object.fromEntries([201, 409, 410, 422, 500, 503].map((code) => [`/answer/${code}`, answer(code)])),
    "/slow/polls": slowly("application/json", "[]"),
    "/slow/green.svg": slowly(
      "image/svg+xml",
      '<svg xmlns="http://www.w3.org/2000/svg"><rect width="80" height="80" fill="#00c8a0"/></svg>',
    ),
    "/events": inTwoParts(": hello\n\n", "event: orders\ndata: []\nretry: 60000\n\n"),
    "/stream": inTwoParts("The first half", " and the second."),
  },
});
