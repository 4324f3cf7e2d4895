import type { Locator, Page } from "playwright";

interface Task {
  id: string;
  start?: string;
  role?: string;
  /** What a person does, with the mouse and the keys alone. */
  perform(page: Page): Promise<unknown>;
  /** The actions that a writer would write for it. */
  actions: string;
  /** Words that the chapter's page must have. */
  says: string[];
}

const named = (page: Page | Locator, role, name: string) => page.getByRole(role, { name, exact: true });

/** Clicks into a field, and types over what it holds. */
async function enter(field: Locator, text: string) {
  const { keyboard } = field.page();
  await field.click();
  await keyboard.press("ControlOrMeta+A");
  await keyboard.type(text, { delay: 15 });
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key, { delay: 40 });
}

async function centre(element: Locator) {
  const { x, y, width, height } = await element.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function clickAt(element: Locator) {
  const { x, y } = await centre(element);
  await element.page().mouse.click(x, y);
}

async function drag(from: Locator, to: { x: number; y: number }, hold = 0) {
  const page = from.page();
  await from.hover();
  await page.mouse.down();
  await page.waitForTimeout(hold);
  await page.mouse.move(to.x, to.y, { steps: 12 });
  await page.waitForTimeout(250);
  await page.mouse.up();
}

const shows = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

/** Twenty tasks, by app. They were written before the recorder was run on any of them. */
export const tasks: Record<string, Task[]> = {
  gallery: [
    {
      id: "mui-form",
      start: "/mui",
      async perform(page) {
        await enter(page.getByLabel("Company"), "Acmr");
        await press(page, "Backspace", "e", "Tab");
        await page.getByRole("combobox", { name: "Currency" }).click();
        await named(page, "option", "Yen").click();
        await page.getByText("Paid").click();
        await enter(named(page, "combobox", "City"), "Li");
        await press(page, "ArrowDown", "Enter");
        await shows(page, "Result: Lima");
      },
      actions: "fill select check select",
      says: ["In **Company**, enter `Acme`.", "select **Yen**", "select **Lima**", "Result: Lima"],
    },
    {
      id: "mui-menu",
      start: "/mui",
      async perform(page) {
        await page.mouse.click(760, 20);
        await named(page, "tab", "Billing").click();
        await named(page, "button", "Advanced").click();
        await named(page, "button", "Actions").click();
        await named(page, "menuitem", "Archive").click();
        await shows(page, "Result: Archive");
      },
      actions: "click click click click",
      says: ["Open the **Billing** tab.", "Select **Actions** > **Archive**.", "Result: Archive"],
    },
    {
      id: "antd-form",
      start: "/antd",
      async perform(page) {
        await enter(page.getByLabel("Seats"), "12");
        await page.getByLabel("Email alerts").click();
        await page.getByLabel("Metric").click();
        await page.getByTitle("Loss").waitFor();
        await press(page, "ArrowDown", "Enter");
        await page.locator(".several").click();
        await page.getByTitle("Support").click();
        await shows(page, "Result: audit,support");
      },
      actions: "fill check select select",
      says: ["In **Seats**, enter `12`.", "select **Loss**", "**Support**", "Result: audit,support"],
    },
    {
      id: "antd-row",
      start: "/antd",
      async perform(page) {
        await page.getByText("Yearly").click();
        await page.getByRole("row", { name: "Rooibos" }).getByRole("button").click();
        await shows(page, "Result: edit Rooibos");
      },
      actions: "check click",
      says: ["Select **Yearly**.", "In the **Rooibos** row, click **Edit**."],
    },
    {
      id: "element-form",
      start: "/element-plus",
      async perform(page) {
        await page.locator(".select").click();
        await named(page, "option", "Yen").click();
        await page.locator(".el-switch__core").click();
        await page.getByText("Paid").click();
        await enter(page.getByLabel("Company"), "Acme");
        await shows(page, "Result: Acme");
      },
      actions: "select check check fill",
      says: ["In **Currency**, select **Yen**.", "Turn on **Email alerts**.", "Result: Acme"],
    },
    {
      id: "radix-keys",
      start: "/radix",
      async perform(page) {
        await page.mouse.click(760, 20);
        await press(page, "Tab", "Enter");
        await named(page, "option", "Mango").waitFor();
        await press(page, "ArrowDown", "Enter");
        await shows(page, "Result: Mango");
        await page.getByText("Email alerts").click();
        await named(page, "button", "Actions").click();
        await named(page, "menuitem", "Duplicate").click();
        await shows(page, "Result: Duplicate");
      },
      actions: "select check click click",
      says: ["In **Fruit**, select **Mango**.", "Turn on **Email alerts**.", "Result: Duplicate"],
    },
    {
      id: "react-cards",
      start: "/react-widgets",
      async perform(page) {
        await page.locator(".select").click();
        await named(page, "option", "Vanilla").click();
        await drag(named(page, "button", "Plan"), await centre(named(page, "button", "Ship")), 400);
        await shows(page, "Result: Build,Ship,Plan");
      },
      actions: "select drag",
      says: ["In **Flavour**, select **Vanilla**.", "Drag **Plan** to **Ship**.", "Result: Build,Ship,Plan"],
    },
    {
      id: "editors",
      start: "/editors",
      async perform(page) {
        await enter(page.locator(".cm-content"), "let tea = 2;");
        await enter(page.locator(".tiptap"), "Fresh words");
        await shows(page, "Result: Fresh words");
      },
      actions: "fill fill",
      says: ["In **Script**, enter `let tea = 2;`.", "In **Description**, enter `Fresh words`."],
    },
    {
      id: "grid",
      start: "/ag-grid",
      async perform(page) {
        await clickAt(page.getByRole("row", { name: "Rooibos" }).getByRole("checkbox"));
        await page.getByText("Origin", { exact: true }).click();
        await shows(page, "Result: sorted by origin");
      },
      actions: "check click",
      says: ["In the **Rooibos** row", "**Origin**", "Result: sorted by origin"],
    },
  ],
  verdaccio: [
    {
      id: "search",
      async perform(page) {
        await enter(page.getByTestId("search-container").getByRole("combobox"), "buttons");
        await page.getByRole("option", { name: "@example/buttons" }).click();
        await page.getByTestId("readme").waitFor();
      },
      actions: "fill (click|select)",
      says: ["buttons"],
    },
    {
      id: "see-versions",
      async perform(page) {
        await named(page, "link", "@example/buttons").click();
        await page.getByTestId("versions-tab").click();
        await shows(page, "1.4.2");
      },
      actions: "click click",
      says: ["Click **@example/buttons**.", "Open the **Versions** tab."],
    },
    {
      id: "log-in",
      async perform(page) {
        await page.getByTestId("header--button-login").click();
        await enter(page.getByRole("textbox", { name: "Username" }), "developer");
        await press(page, "Tab");
        await page.keyboard.type("lighthouse-42", { delay: 15 });
        await press(page, "Enter");
        await page.getByTestId("logInDialogIcon").waitFor();
      },
      actions: "click fill fill (press|click)",
      says: ["enter `developer`", "Fill in **Password**."],
    },
    {
      id: "log-out",
      role: "developer",
      async perform(page) {
        await page.getByTestId("logInDialogIcon").click();
        await page.getByRole("menuitem", { name: "Logout" }).click();
        await page.getByTestId("header--button-login").waitFor();
      },
      actions: "click click",
      says: ["**Logout**"],
    },
  ],
  "node-red": [
    {
      id: "rename-node",
      role: "admin",
      async perform(page) {
        await page.locator("#warning").dblclick();
        await enter(page.locator("#node-input-name"), "Open vents");
        await named(page, "button", "Done").click();
        await page.locator(".red-ui-tray").waitFor({ state: "hidden" });
        await page.locator("#red-ui-header-button-deploy").click();
        await shows(page, "Successfully deployed");
      },
      actions: "dblclick fill click click",
      says: ["In **Name**, enter `Open vents`.", "Click **Deploy**.", "Successfully deployed"],
    },
    {
      id: "add-node",
      role: "admin",
      async perform(page) {
        await page.locator("#warning").waitFor();
        const { x, y } = await page.locator("#red-ui-workspace-chart").boundingBox();
        await drag(page.locator(".red-ui-palette-node[data-palette-type=comment]"), {
          x: x + 200,
          y: y + 320,
        });
        await page.locator("#red-ui-header-button-deploy").click();
        await shows(page, "Successfully deployed");
      },
      actions: "drag click",
      says: ["**comment**", "Successfully deployed"],
    },
    {
      id: "search-flows",
      role: "admin",
      async perform(page) {
        await page.locator("#warning").waitFor();
        await page.locator("#red-ui-header-button-sidemenu").click();
        await page.getByText("Search flows").click();
        await page.locator("#red-ui-search input").waitFor();
        await page.keyboard.type("reading", { delay: 15 });
        await page.locator(".red-ui-search-result").first().waitFor();
      },
      actions: "click click fill",
      says: ["**Search flows**", "`reading`"],
    },
  ],
  vendure: [
    {
      id: "new-product",
      role: "admin",
      start: "catalog/products",
      async perform(page) {
        await page.getByRole("link", { name: "New product" }).click();
        await enter(page.locator("input#name"), "Jasmine pearls");
        await page.mouse.wheel(0, 600);
        await enter(page.getByPlaceholder("SKU"), "TEA-104");
        await named(page, "button", "Create").click();
        await shows(page, "Created new Product");
      },
      actions: "click fill fill click",
      says: ["enter `Jasmine pearls`", "enter `TEA-104`", "Click **Create**."],
    },
    {
      id: "remove-product",
      role: "admin",
      start: "catalog/products",
      async perform(page) {
        await clickAt(page.getByRole("row", { name: "Sencha" }).getByRole("checkbox"));
        await page.getByRole("button", { name: "With 1 selected" }).click();
        await page.getByRole("button", { name: "Delete" }).click();
        await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
        await shows(page, "Successfully deleted");
      },
      actions: "check click click click",
      says: ["In the **Sencha** row", "**Delete**"],
    },
    {
      id: "new-tax-rate",
      role: "admin",
      start: "settings/tax-rates",
      async perform(page) {
        await page.getByRole("link", { name: "Create new tax rate" }).click();
        await enter(page.locator("input#name"), "Tea in Europe");
        await enter(page.locator("input#value"), "7");
        await page.locator("select[name=taxCategoryId]").focus();
        await page.keyboard.type("Red");
        await press(page, "Tab");
        await page.keyboard.type("Eur");
        await named(page, "option", "Europe").click();
        await named(page, "button", "Create").click();
        await shows(page, "Created new TaxRate");
      },
      actions: "click fill fill select select click",
      says: ["In **Tax category**, select **Reduced Tax**.", "In **Zone**, select **Europe**."],
    },
    {
      id: "ship-order",
      role: "admin",
      start: "orders",
      async perform(page) {
        await page.getByRole("link", { name: "A1001" }).click();
        await page.getByRole("button", { name: "Fulfill order" }).click();
        await enter(page.getByRole("dialog").getByRole("textbox").first(), "Post");
        await press(page, "Tab");
        await page.keyboard.type("PX-2041", { delay: 15 });
        await page.getByRole("button", { name: "Create fulfillment" }).click();
        await shows(page, "Created fulfillment");
      },
      actions: "click click fill fill click",
      says: ["In **Method**, enter `Post`.", "In **Tracking code**, enter `PX-2041`."],
    },
  ],
};
