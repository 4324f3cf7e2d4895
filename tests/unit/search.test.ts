import { stemmer } from "@orama/stemmers/english";
import * as germanStems from "@orama/stemmers/german";
import { stopwords } from "@orama/stopwords/english";
import * as germanWords from "@orama/stopwords/german";
import { expect, test } from "vitest";
import { ManualSearch } from "../../cli/render/html/assets/search/ranking.js";

const texts = {
  "Find your way around": "See how to add a camera to the wall, sign in, sign out, and add more cameras.",
  "Arrange the live wall": "At 3×3 and 4×4 the frame rate is left out.",
  "Add a camera group": "A group holds the cameras that you add. Add a camera to a group.",
  "Add a camera": "Connect it, so that its picture appears.",
  "Sign out": "End your visit to the café.",
  "Sign in": "Only an administrator can see the licence.",
  "How to": "Questions.",
  認識主控台: "您可以在此新增攝影機或修改攝影機，並查看如何登入。",
  新增攝影機: "連接新的裝置。",
  カメラを追加する: "新しいデバイスを接続します。",
  "카메라 추가": "새 장치를 연결합니다.",
};
const chapters = (all) =>
  Object.entries(all).map(([title, text], number) => ({
    number,
    title,
    section: "",
    href: "",
    passages: [{ text, kind: "text" }],
  }));
const search = new ManualSearch(chapters(texts), { stemmer, stopwords });

test.each([
  ...Object.keys(texts).map((title) => [title, title]),
  ["how to add a camera", "Add a camera"],
  ["adding cameras", "Add a camera"],
  ["add cmaera", "Add a camera"],
  ["camra groups", "Add a camera group"],
  ["sign-in", "Sign in"],
  ["signing out", "Sign out"],
  ["license", "Sign in"],
  ["adminstrater", "Sign in"],
  ["admin", "Sign in"],
  ["CAFE", "Sign out"],
  ["4x4", "Arrange the live wall"],
  ["４ × ４", "Arrange the live wall"],
  ["如何新增攝影機", "新增攝影機"],
  ["我要怎麼新增一台攝影機？", "新增攝影機"],
  ["裝", "新增攝影機"],
  ["カメラを追加するにはどうすればいいですか", "カメラを追加する"],
  ["ﾃﾞﾊﾞｲｽ", "カメラを追加する"],
  ["카메라를 추가하는 방법", "카메라 추가"],
  ["5x5", undefined],
  ["how to bake bread", "How to"],
  ["zebra", undefined],
  ["  (*", undefined],
  ["constructor", undefined],
])("%s finds %s first", (words, title) => {
  expect(search.search(words).chapters[0]?.title).toBe(title);
});

test("word forms follow the manual's language", () => {
  const german = new ManualSearch(chapters({ "Ein Haus": "" }), { ...germanStems, ...germanWords });
  expect(german.search("wo sind die Häusern").chapters).toHaveLength(1);
});

test.each([
  ["adding a camera", "A camera is added, a lens is not", ["A camera", "added"]],
  ["4x4", "Click 4×4.", ["4×4"]],
  ["新增攝影機", "在此新增攝影機。", ["新增攝影機"]],
])("%s is marked in %s", (words, text, marked) => {
  const own = new ManualSearch(chapters({ Title: text }), { stemmer, stopwords });
  const matches = own.findMatches(text, own.search(words).query);
  expect(matches.map(({ start, end }) => text.slice(start, end))).toEqual(marked);
});
