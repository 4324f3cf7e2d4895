import { compareOnExample } from "../examples.mjs";

export function run() {
  return compareOnExample("node-red", ["test-flow", "build-flow", "edit-node"], 4);
}
