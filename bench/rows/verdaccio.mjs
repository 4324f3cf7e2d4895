import { compareOnExample } from "../examples.mjs";

export function run() {
  return compareOnExample("verdaccio", ["find-package", "versions", "private-package", "change-password"], 6);
}
