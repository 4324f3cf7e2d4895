import { createHash } from "node:crypto";
import { onTestFinished } from "vitest";

/** Lets an app of `serve` accept WebSockets that carry short texts. `connected` gets each one's `send` and `onMessage`. */
export function acceptSockets({ server }, connected) {
  server.on("upgrade", (request, socket) => {
    const key = `${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash("sha1").update(key).digest("base64");
    socket.on("error", () => {}).on("end", () => socket.destroy());
    onTestFinished(() => void socket.destroy());
    socket.write(
      `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    const unmask = (frame) =>
      frame.subarray(6, 6 + (frame[1] & 127)).map((byte, index) => byte ^ frame[2 + (index % 4)]);
    connected({
      path: request.url,
      send: (text) => socket.write(Buffer.concat([Buffer.from([0x81, text.length]), Buffer.from(text)])),
      onMessage: (listener) =>
        socket.on("data", (frame) => frame[0] === 0x81 && listener(unmask(frame).toString())),
    });
  });
}
