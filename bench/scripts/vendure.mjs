import { byRole, openApp, picture } from "./by-hand.mjs";

const app = await openApp("vendure", { width: 1280, height: 860, scale: 1 });

/** The app's labels are not tied to their fields. */
function field(page, label) {
  return page
    .locator("vdr-form-field")
    .filter({ has: page.locator("label").getByText(label, { exact: true }) });
}

const storageState = await app.chapter({ keep: true }, async (page) => {
  await page.getByPlaceholder("Username").fill("admin");
  await page.getByPlaceholder("Password").fill("lighthouse-42");
  await page.getByRole("button", { name: "Log in" }).click();
  await page.getByText("Super Admin").first().waitFor();
});

await app.chapter({ storageState }, async (page) => {
  await page.getByRole("link", { name: "Products" }).click();
  await page.getByRole("link", { name: "New product" }).click();
  await field(page, "Product name").locator("input").fill("Jasmine pearls");
  await page.locator(".ProseMirror").fill("Green tea scented with jasmine.");
  await field(page, "Visibility").locator("clr-toggle-wrapper label").click();
  await picture(page, "add-product");
  await page.getByPlaceholder("SKU").fill("TEA-104");
  await page.getByRole("spinbutton").first().fill("14.50");
  await page.getByRole("spinbutton").last().fill("25");
  await byRole(page)("button", "Create").click();
  await page.getByRole("heading", { name: "Jasmine pearls" }).waitFor();
});

await app.chapter({ storageState, start: "catalog/products" }, async (page) => {
  await page.getByRole("link", { name: "Product variants" }).click();
  await page.getByRole("link", { name: "Glass mug" }).click();
  await field(page, "Tax category").locator("select").selectOption({ label: "Reduced Tax" });
  await field(page, "Price").locator("input").fill("9.50");
  await page.locator("clr-toggle-wrapper label", { hasText: "Use global value" }).click();
  await page.locator("[formcontrolname=outOfStockThreshold]").fill("5");
  await picture(page, "change-price");
  await byRole(page)("button", "Update").click();
  await page.locator("vdr-notification").getByText("Updated").waitFor();
});

await app.chapter({ storageState, start: "catalog/products" }, async (page) => {
  await page.getByRole("row", { name: "Sencha" }).getByRole("checkbox").check();
  await page.getByRole("button", { name: "With 1 selected" }).click();
  await byRole(page)("button", "Delete").click();
  const dialog = page.getByRole("dialog");
  await picture(dialog, "delete-product");
  await dialog.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("link", { name: "Sencha" }).waitFor({ state: "hidden" });
});

await app.chapter({ storageState, start: "orders" }, async (page) => {
  await page.getByRole("link", { name: "A1001" }).click();
  await page.getByRole("button", { name: "Fulfill order" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("spinbutton").fill("2");
  await dialog.getByRole("textbox").first().fill("Post");
  await dialog.getByRole("textbox").last().fill("PX-2041");
  await picture(dialog, "fulfill-order");
  await dialog.getByRole("button", { name: "Create fulfillment" }).click();
  const history = page.locator("vdr-order-history");
  await history.getByText("Fulfillment created").waitFor();
  await history.getByRole("textbox").fill("Packed in two boxes.");
  await history.getByText("Note is private").click();
  await history.getByRole("button", { name: "Add note" }).click();
  await history.getByText("Packed in two boxes.").waitFor();
});

await app.chapter({ storageState }, async (page) => {
  await byRole(page)("link", "Customers Customers").click();
  await page.getByRole("link", { name: "Sample Buyer" }).click();
  await field(page, "Phone number").getByRole("button", { name: "Edit field" }).click();
  await page.getByRole("textbox", { name: "Phone number" }).fill("555-0142");
  await picture(page, "edit-customer");
  await byRole(page)("button", "Update").click();
  await page.getByRole("button", { name: "Add customer to group" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("combobox").click();
  await page.getByRole("option", { name: "Wholesale" }).click();
  await picture(dialog, "edit-customer-group");
  await dialog.getByRole("button", { name: "Add customer to 1 group" }).click();
  await dialog.waitFor({ state: "hidden" });
  await page.locator("vdr-chip", { hasText: "Wholesale" }).waitFor();
});

await app.chapter({ storageState }, async (page) => {
  await page.locator("div.section-header", { hasText: "Settings" }).getByRole("button").click();
  await page.getByRole("link", { name: "Tax rates" }).click();
  await page.getByRole("link", { name: "Create new tax rate" }).click();
  await byRole(page)("textbox", "Name").fill("Tea in Europe");
  await page.getByRole("spinbutton", { name: "Rate" }).fill("7");
  await field(page, "Tax category").locator("select").selectOption({ label: "Reduced Tax" });
  await field(page, "Zone").getByRole("combobox").click();
  await page.getByRole("option", { name: "Europe" }).click();
  await picture(page, "add-tax-rate");
  await byRole(page)("button", "Create").click();
  await page.getByRole("heading", { name: "Tea in Europe" }).waitFor();
});

await app.close();
