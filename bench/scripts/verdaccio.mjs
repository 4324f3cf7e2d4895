import { byRole, openApp, picture } from "./by-hand.mjs";

const app = await openApp("verdaccio", { width: 1024, height: 680, scale: 2 });

async function packagePage(page, name) {
  await page.getByTestId("readme").getByText(name).first().waitFor();
  await page.getByTestId("installNpm").waitFor();
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
}

await app.chapter({}, async (page) => {
  await page.getByTestId("search-container").getByRole("combobox").fill("buttons");
  const match = page.getByRole("option").filter({ hasText: "@example/buttons" });
  await match.waitFor();
  await picture(page, "find-package-search", { clip: { x: 0, y: 0, width: 1024, height: 240 } });
  await match.click();
  await packagePage(page, "@example/buttons");
  await picture(page, "find-package-page");
});

await app.chapter({}, async (page) => {
  await byRole(page)("link", "@example/buttons").click();
  await page.getByTestId("versions-tab").click();
  await page.getByText("1.4.2", { exact: true }).waitFor();
  await picture(page, "versions-history");
  await page.getByTestId("dependencies-tab").click();
  await page.getByText("@example/colours").waitFor();
  await picture(page, "versions-dependencies");
});

const storageState = await app.chapter({ keep: true }, async (page) => {
  await page.getByTestId("header--button-login").click();
  await page.getByRole("textbox", { name: "Username" }).fill("developer");
  await page.getByTestId("password").locator("input").fill("lighthouse-42");
  await page.getByTestId("login-dialog-form-login-button").click();
  await page.getByTestId("logInDialogIcon").waitFor();
});

await app.chapter({ storageState }, async (page) => {
  await byRole(page)("link", "@internal/billing").click();
  await packagePage(page, "@internal/billing");
  await picture(page, "private-package-page");
});

await app.chapter({ storageState, start: "/-/web/change-password" }, async (page) => {
  const field = (name) => page.getByRole("textbox", { name: `security.changePassword.${name}` });
  await field("username").fill("developer");
  await field("oldPassword").fill("lighthouse-42");
  await field("newPassword").fill("harbour-light-77");
  await field("confirmPassword").fill("harbour-light-77");
  await picture(page, "change-password-form");
  await page.getByRole("button", { name: "security.changePassword.submit" }).click();
  await page.waitForURL("**/-/web/success*");
});

await app.close();
