// The screens of the example apps, from their routes and menus (model-labelled). Each is a pattern for the line
// "KIND ROUTE TITLE" of an explored screen.

const lists = {
  catalog: ["products", "facets", "collections"],
  customer: ["customers", "groups"],
  marketing: ["promotions"],
  settings:
    "sellers channels stock-locations administrators roles shipping-methods payment-methods tax-categories tax-rates countries zones".split(
      " ",
    ),
};
const vendureRoutes = [
  ...Object.entries(lists).flatMap(([module, names]) =>
    names.flatMap((name) => ["", "/create", "/\\d+"].map((page) => `${module}/${name}${page}`)),
  ),
  ...[
    "",
    "catalog/assets",
    "catalog/products/variants",
    "catalog/products/\\d+/variants/\\d+",
    "orders",
    "orders/\\d+",
  ],
  ...[
    "settings/global-settings",
    "settings/profile",
    "system/jobs",
    "system/system-status",
    "system/scheduled-tasks",
  ],
];

export const exampleScreens = {
  verdaccio: [
    "page / ",
    "page /-/web/detail/",
    ...["Dependencies", "Versions", "Uplinks"].map((tab) => `tab /-/web/detail/.* ${tab}$`),
    "dialog .* Manifest",
    "dialog .* Configuration$",
    "tab .* Translations$",
    "dialog .* Useful links$",
    "tab .* License$",
    "change-password",
  ],
  "node-red": [
    "page ",
    ...[
      "Import nodes",
      "dialog .* Export",
      "Search",
      "Edit flow",
      "User Settings",
      "Keyboard",
      "Palette",
      "Environment",
    ],
    ...["Help", "Debug", "Config", "Context", "Event Log", "Action list"],
    "Edit .* node",
  ],
  vendure: vendureRoutes.map((route) => ` /admin/${route} `),
};
