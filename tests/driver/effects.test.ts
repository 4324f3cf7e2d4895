import { testCases } from "./cases.js";

await testCases("wrong/effects.yaml");
