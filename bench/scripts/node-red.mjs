import { byRole, openApp, picture } from "./by-hand.mjs";

const app = await openApp("node-red", { width: 1024, height: 680, scale: 2 });
const block = "**/settings/user";

async function editorReady(page) {
  await page.locator("#reading").waitFor();
  await page.locator("#red-ui-loading-progress").waitFor({ state: "hidden" });
}

async function deploy(page) {
  await page.getByRole("link", { name: "Deploy" }).click();
  await page.getByText("Successfully deployed").waitFor();
}

/** The editor starts a drag only after a few moves. */
async function drag(page, from, to, at) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + (at?.x ?? width / 2), y + (at?.y ?? height / 2), { steps: 5 });
  await page.mouse.up();
}

const storageState = await app.chapter({ keep: true, block }, async (page) => {
  await page.getByRole("textbox", { name: "Username" }).fill("admin");
  await page.getByRole("textbox", { name: "Password" }).fill("lighthouse-42");
  await page.getByRole("button", { name: "Login" }).click();
  await page.getByRole("link", { name: "Deploy" }).waitFor();
});

await app.chapter({ storageState, block }, async (page) => {
  await editorReady(page);
  await page.locator("#red-ui-tab-debug-link-button").click();
  await page.locator("#reading rect.red-ui-flow-node-button-button").click();
  await page.locator(".red-ui-debug-msg", { hasText: "31" }).waitFor();
  await picture(page, "test-flow-message", { clip: { x: 180, y: 0, width: 844, height: 340 } });
});

await app.chapter({ storageState, block }, async (page) => {
  await editorReady(page);
  const canvas = page.locator("#red-ui-workspace-chart");
  const palette = (type) => page.locator(`.red-ui-palette-node[data-palette-type=${type}]`);
  const node = (hasText) => page.locator("g.red-ui-flow-node-group", { hasText });
  await drag(page, palette("inject"), canvas, { x: 130, y: 300 });
  await drag(page, palette("debug"), canvas, { x: 380, y: 300 });
  await drag(
    page,
    node("timestamp").locator("g.red-ui-flow-port-output"),
    node("debug 1").locator("g.red-ui-flow-port-input"),
  );
  await page.locator("g.red-ui-flow-link").nth(2).waitFor({ state: "attached" });
  await picture(page, "build-flow-wired");
  await deploy(page);
  await page.locator("#red-ui-header-shade").waitFor({ state: "hidden" });
  await picture(page, "build-flow-deployed");
});

await app.chapter({ storageState, block }, async (page) => {
  await editorReady(page);
  await page.locator("#warning").dblclick();
  await page.locator("#node-input-name").fill("Open vents");
  await picture(page, "edit-node-properties");
  await byRole(page)("button", "Done").click();
  await deploy(page);
});

await app.close();
