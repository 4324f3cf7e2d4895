import { testCases } from "./cases.js";

await testCases("secrets.yaml", { env: { TOKEN: "t0k/en&Val-9917", CITY: "Lisbon" } });
await testCases("wrong/secrets.yaml");
