import { defineConfig } from "vitest/config";

// Timeouts only catch hangs: speed is measured in bench/, never in a test.
const limits = { testTimeout: 300_000, hookTimeout: 300_000 };

/** These run with the long tests, to keep `npm test` under ten minutes on two cores. */
const slow = [
  "tests/agent/{author,mcp-stdio}.test.ts",
  "tests/check/{drift,secrets}.test.ts",
  "tests/demo/{mending,notes}.test.ts",
  "tests/driver/hard-pages.test.ts",
  "tests/pipeline/isolation.test.ts",
  "tests/repair/repair.test.ts",
  "tests/web/reading.test.ts",
];

export default defineConfig({
  test: {
    maxWorkers: 3,
    projects: [
      { test: { name: "unit", include: ["tests/unit/**/*.test.ts"], testTimeout: 60_000 } },
      {
        test: {
          name: "quick",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/{long,unit}/**", ...slow],
          ...limits,
        },
      },
      {
        test: {
          name: "long",
          include: ["tests/long/**/*.test.ts", ...slow],
          testTimeout: 2_400_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
