import { compareOnExample } from "../examples.mjs";

/** Each of them saves something, so they run one after another. */
const CHAPTERS = [
  "add-product",
  "change-price",
  "delete-product",
  "fulfill-order",
  "edit-customer",
  "add-tax-rate",
];

export function run() {
  return compareOnExample("vendure", CHAPTERS, 7);
}
