import { PDFDocument } from "pdf-lib";
import { testCases } from "./cases.js";

const invoice = await PDFDocument.create();
invoice.addPage();
const pdf = await invoice.save();

await testCases("wrong/screens.yaml", {
  routes: {
    "/green.pdf": (_request, response) =>
      response.writeHead(200, { "content-type": "application/pdf" }).end(pdf),
    "/late": (_request, response) => setTimeout(() => response.writeHead(503).end("Busy"), 1500),
  },
});
