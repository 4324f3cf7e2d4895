import { createRequire } from "node:module";

export interface Device {
  userAgent: string;
  viewport: { width: number; height: number };
  deviceScaleFactor: number;
  hasTouch: boolean;
}

/** Playwright's list. Loading it takes longer than all of `validate`, so only a manual that names a device does. */
export function knownDevices(): Record<string, Device> {
  return createRequire(import.meta.url)("playwright").devices;
}

export function findDevice(name: string | undefined): Device | undefined {
  if (name === undefined) return undefined;
  return Object.entries(knownDevices()).find(
    ([known]) => known.toLowerCase() === name.trim().toLowerCase(),
  )?.[1];
}
