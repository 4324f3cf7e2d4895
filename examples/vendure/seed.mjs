import { options } from "../options.mjs";

const { port } = options({ port: 3050 });
const response = await fetch(`http://127.0.0.1:${port}/reset`, { method: "POST" });
if (!response.ok) throw new Error(`POST /reset gave ${response.status}.`);
