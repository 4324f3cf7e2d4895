import { once } from "node:events";
import { createRequire } from "node:module";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { install } from "../../../../examples/install.mjs";
import { dataFolder } from "../../../../examples/listen.mjs";
import { options } from "../../../../examples/options.mjs";

const ip = "127.0.0.1";
const MAILS = [
  ["shop", "Your order has shipped"],
  ["billing", "Invoice for March"],
  ["team", "Welcome aboard"],
];

async function freePort() {
  const probe = createServer().listen(0, ip);
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function send(smtp, sender, subject, day) {
  const socket = connect(smtp, ip);
  const answers = createInterface({ input: socket })[Symbol.asyncIterator]();
  const from = `<${sender}@example.test>`;
  const part = (type, body) => `--part\r\nContent-Type: ${type}\r\n\r\n${body}\r\n`;
  const message = [
    `From: ${from}\r\nTo: <ada@example.test>\r\nSubject: ${subject}\r\nDate: ${day} Jan 2026 09:00:00 +0000`,
    "Content-Type: multipart/alternative; boundary=part\r\n",
    `${part("text/plain", `Plain words from ${sender}.`)}${part("text/html", `<p>Hello from ${sender}.</p>`)}--part--\r\n.`,
  ].join("\r\n");
  await answers.next();
  for (const line of ["HELO test", `MAIL FROM:${from}`, "RCPT TO:<ada@example.test>", "DATA", message]) {
    socket.write(`${line}\r\n`);
    await answers.next();
  }
  socket.end("QUIT\r\n");
}

async function startVersion1(home, settings) {
  const require = createRequire(join(home, "package.json"));
  // Its mail server assigns to `closed`, which is read-only on Node 20's streams.
  const { SMTPStream } = require("smtp-server/lib/smtp-stream");
  Object.defineProperty(SMTPStream.prototype, "closed", { value: false, writable: true });
  await promisify(new (require("maildev"))(settings).listen)();
}

async function startVersion3(home, settings) {
  const { MailDev } = await import(pathToFileURL(join(home, "dist/index.js")));
  await new MailDev(settings).start();
}

const { port, version } = options({});
const [smtp, web] = [await freePort(), port || (await freePort())];
const settings = { ip, webIp: ip, smtp, web, silent: true, mailDirectory: dataFolder() };
await (version.startsWith("3.") ? startVersion3 : startVersion1)(await install("maildev", version), settings);
for (const [index, [sender, subject]] of MAILS.entries()) await send(smtp, sender, subject, index + 10);
console.log(`MailDev is at http://${ip}:${web}`);
