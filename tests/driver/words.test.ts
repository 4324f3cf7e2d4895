import { testCases } from "./cases.js";

await testCases("words/cases.yaml");
await testCases("words/sentences.yaml");
await testCases("words/admin-screens.yaml");
