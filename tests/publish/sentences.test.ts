import { expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

const screen = `<!doctype html><title>Desk</title><body style="margin:40px"><h1>Tickets</h1>
  <button data-testid=new>New (all)</button> <button data-testid=bare style="width:30px;height:30px"></button>
  <button data-testid=drop onclick="confirm('Drop it?')">Drop</button>
  <p><label>Subject <input data-testid=subject></label> <label>PIN <input data-testid=pin type=password></label>
  <p><label>Queue <select data-testid=queue><option>Sales<option>Support</select></label>
  <label><input type=checkbox data-testid=urgent> Urgent</label> <label>Log <input type=file data-testid=log></label>`;

const steps = [
  { action: "note", text: "Read **this** first." },
  { action: "click", testid: "new" },
  { action: "expect", testid: "subject" },
  { action: "fill", testid: "subject", text: "No sound" },
  { action: "screenshot", annotate: [{ testid: "subject" }, { testid: "queue", legend: "Who answers" }] },
  { action: "fill", testid: "pin", text: "hunter-2-pin" },
  { action: "fill", testid: "subject", text: "" },
  { action: "select", testid: "queue", option: "Support" },
  { action: "check", testid: "urgent" },
  { action: "uncheck", testid: "urgent", say: false },
  { action: "upload", testid: "log", file: "files/log.txt" },
  { action: "press", key: "Control+a" },
  { action: "click", testid: "bare" },
  { action: "click", testid: "drop", dialog: "accept" },
  { action: "dismiss", testid: "banner", timeout: 100 },
  { action: "wait", ms: 10 },
  {
    action: "waitFor",
    testid: "new",
    say: { en: "Wait for {label}.", "zh-TW": "等候{label}出現。", de: "Auf {label} warten." },
  },
  { action: "use", flow: "twice", say: "Do it twice." },
  { action: "use", flow: "twice" },
  { action: "use", flow: "twice", say: false },
  { action: "image", file: "files/desk.svg", caption: "The desk" },
  { action: "goto", url: "/" },
];

test("a chapter is worded from the screen, in our sentences or the manual's own", async () => {
  await using app = await serve({ "/": screen });
  await using made = await project({
    "manifest/manual.yaml": manual(app.url, {
      locales: ["en", "zh-TW", "de"],
      sentences: { de: { click: "Auf {label} klicken.", note: "Hinweis" } },
    }),
    "manifest/10-ticket.yaml": {
      title: "Open a ticket",
      intro: "Start here.",
      steps,
      outcome: "It is open.",
    },
    "manifest/flows/twice.yaml": [
      { action: "hover", testid: "new" },
      { action: "dblclick", testid: "new" },
    ],
    "files/log.txt": "log",
    "files/desk.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>',
  });
  const run = await made.json(["run"]);
  expect(run.problems.filter(({ severity }) => severity === "error")).toEqual([]);

  expect(await made.read("output/en/ticket.md")).toBe(`---
title: Open a ticket
sidebar_position: 11
---

# Open a ticket

Start here.

Start on the **Tickets** screen.

> **Note**
>
> Read **this** first.

1. Click **New (all)**.

2. In **Subject**, enter \`No sound\`.

    ![The Tickets screen. Marked: (A) Subject; (B) Who answers](images/ticket-01.png)

    | Mark | Description |
    | :-: | - |
    | A | Subject |
    | B | Who answers |

3. Fill in **PIN**.

4. Delete the text in **Subject**.

5. In **Queue**, select **Support**.

6. Select **Urgent**.

7. Click **Log** and choose the file \`log.txt\`.

8. Press **Ctrl+A**.

9. Click the button.

10. Click **Drop**. When the message “Drop it?” appears, confirm it.

11. Wait for **New (all)**.

12. Do it twice.

13. Point to **New (all)**.

14. Double-click **New (all)**.

    ![The desk](images/ticket-02.png)

    *The desk*

15. Go to \`/\`.

It is open.
`);
  const numbered = async (locale, ...numbers) => {
    const lines = (await made.read(`output/${locale}/ticket.md`)).match(/(?<=^\d+\. ).*/gm);
    return numbers.map((number) => lines[number - 1]);
  };
  // CommonMark closes no bold between punctuation and a letter, so that letter is written by its number.
  expect(await numbered("zh-TW", 1, 9, 11)).toEqual([
    "按一下「**New (all)**」。",
    "按一下按鈕。",
    "等候**New (all)**&#x51FA;現。",
  ]);
  expect(await numbered("de", 1, 3, 11)).toEqual([
    "Auf **New (all)** klicken.",
    "Füllen Sie **PIN** aus.",
    "Auf **New (all)** warten.",
  ]);
  expect(await made.read("output/de/ticket.md")).toContain("> **Hinweis**");
});
