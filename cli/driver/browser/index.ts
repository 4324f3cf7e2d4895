export { errorSummary, launchBrowser } from "./launch.js";
export { findBrowser } from "./search.js";
