export { appOrigins, appUrl, isAppUp, resolveMode, urlOrigin } from "./address.js";
export { type AppInstance, createInstance } from "./instance.js";
export { appRevision, type RunningApp, resetApp, startApp } from "./lifecycle.js";
export { spawnInProject } from "./process.js";
export { findProgram } from "./programs.js";
