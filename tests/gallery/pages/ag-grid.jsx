import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";

ModuleRegistry.registerModules([AllCommunityModule]);
document.getElementById("app").innerHTML = `<div id="grid" style="width:700px;height:320px"></div>`;
const months = [
  "January",
  "February",
  "March",
  "April",
  "May",
  "June",
  "July",
  "August",
  "September",
  "October",
];

createGrid(document.getElementById("grid"), {
  columnDefs: [{ field: "tea" }, { field: "origin", editable: true }, ...months.map((field) => ({ field }))],
  rowData: ["Sencha", "Rooibos", ...Array.from({ length: 200 }, (_, index) => `Blend ${index + 1}`)].map(
    (tea, row) => ({
      tea,
      origin: ["Japan", "Cape"][row] ?? "Mixed",
      ...Object.fromEntries(months.map((month, column) => [month, 100 * row + column])),
    }),
  ),
  rowSelection: { mode: "multiRow" },
  onSelectionChanged: ({ api }) => report(api.getSelectedRows().map(({ tea }) => tea)),
  onSortChanged: ({ columns }) => report(`sorted by ${columns[0].getColId()}`),
  onCellValueChanged: ({ newValue }) => report(newValue),
});
