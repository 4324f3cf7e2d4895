import sharp from "sharp";
import { manual, project, serve } from "../support/project.js";

export const LABEL = "<img src=x onerror=alert(1)>";
export const LEGEND = "a|b *x* R&D {{steps}} [z](javascript:1)";

const page = (body) =>
  `<!doctype html><title>Shop</title><body style="font:16px sans-serif;margin:40px">${body}`;
const pages = {
  "/": page(`<h1>Orders</h1>
    <p><button data-testid=new></button> <button data-testid=odd>${LABEL.replace("<", "&lt;")}</button>
    <p><label>Customer <input data-testid=name></label>
    <script>document.querySelector("button").textContent = navigator.language === "ja" ? "新規注文…" : "New order"</script>`),
  "/tall": page(
    `<h1>History</h1>${"<p style='height:80px'>An earlier order</p>".repeat(60)}<button data-testid=end>The end</button>`,
  ),
  "/rtl": page(`<div dir=rtl><h1>الطلبات</h1><button data-testid=save>حفظ الطلب</button></div>`),
};

const prose = `Each order has a {{legend.who}}. See [the limits](#上限について) and <b>the history</b> in [chapter 2](chapter:history).

{{screenshot:form}}

## What to do

{{steps}}

## 上限について

| Plan | Orders |
|---|--:|
| Free, or \`a\\|b\` | 10 |

- One
  - Nested, with \`{{steps}}\` in code
- [Help](https://example.com/help) and [no script](javascript:alert(1))

\`\`\`
order --new <name>
\`\`\`

> Quoted.

![A plan of the shop](plan.jpg)
`;

/** A manual with one of everything, run once; its app is off by the time it is given. */
export async function sample() {
  await using app = await serve(pages);
  const click = (testid, extra = {}) => ({ action: "click", testid, ...extra });
  const made = await project({
    "manifest/manual.yaml": manual(app.url, {
      title: { en: "Shop guide", ja: "ショップガイド" },
      version: "3.1",
      locales: ["en", "ja"],
      theme: { accent: "#f5b800", logo: "logo.svg", paper: "Letter", newPage: "chapter" },
    }),
    "logo.svg":
      '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20" fill="teal"/></svg>',
    "plan.jpg": await sharp({ create: { width: 300, height: 120, channels: 3, background: "teal" } })
      .jpeg()
      .toBuffer(),
    "manifest/10-order.yaml": {
      title: { en: "Take an order", ja: "注文を受ける" },
      section: { en: "Selling", ja: "販売" },
      intro: {
        en: "Past orders are in [the history](chapter:history).",
        ja: "**「直近」**の注文は[履歴](chapter:history)にあります。",
      },
      steps: [
        click("new"),
        {
          action: "screenshot",
          caption: LEGEND,
          annotate: [{ testid: "odd" }, { testid: "name", legend: LEGEND }],
        },
        click("odd"),
        { action: "note", kind: "warning", text: "An order cannot be **undone**.\n\nAsk first." },
        { action: "fill", testid: "name", text: "{{ 1 + 1 }}" },
        { action: "note", kind: "tip", text: "import the list to save time." },
      ],
    },
    "manifest/20-history.yaml": {
      title: { en: "Read the history", ja: "履歴を読む" },
      section: { en: "Selling", ja: "販売" },
      start: "/tall",
      steps: [click("end"), { action: "screenshot", fullPage: true, annotate: [{ testid: "end" }] }],
    },
    "manifest/30-arabic.yaml": {
      title: "حفظ الطلبات",
      start: "/rtl",
      steps: [
        click("save", { say: "انقر على {label} في Shop للمتابعة." }),
        { action: "screenshot", clip: { testid: "save", padding: 60 }, annotate: [{ testid: "save" }] },
      ],
    },
    "manifest/40-limits.yaml": {
      title: `Limits ${LABEL} {{x}}`,
      steps: [
        click("new"),
        { action: "screenshot", name: "form", annotate: [{ key: "who", testid: "name", arrow: true }] },
      ],
    },
    "manifest/prose/en/limits.md": prose,
  });
  const run = await made.json(["run"]);
  if (!run.ok) throw new Error(run.output);
  return made;
}
