import { expect, test } from "vitest";
import { findOtherLanguage } from "../../cli/output/shown-language.js";

test.each([
  ["ja", ["Cameras", "Live wall", "日本語"], /script/],
  ["ar", ["Save"], /script/],
  ["ru", ["Dashboard", "Reports"], /script/],
  ["en", ["保存", "設定", "カメラを追加"], /another script/],
  ["zh-Hant", ["設定", "カメラを追加", "ログイン"], /Japanese/],
  ["de", ["Cameras", "Add camera", "Settings", "Gate West"], /English/],
])("%s is not the language of %j", (locale, labels, reason) => {
  expect(findOtherLanguage(labels, locale)).toMatch(reason);
});

test.each([
  ["ja", ["inject", "debug", "http in", "function", "デプロイ"]],
  ["ja", ["Acme"]],
  ["zh-Hans", ["设置", "Gate West", "日本語"]],
  ["en", ["Users", "山田太郎", "佐藤花子", "Save"]],
  ["de", ["Speichern", "Dashboard", "Login", "Status", "Back Office"]],
  ["fr", ["Paramètres", "New York", "The Gate"]],
  ["sr-Latn", ["Kamere", "Dodaj"]],
])("%s may be the language of %j", (locale, labels) => {
  expect(findOtherLanguage(labels, locale)).toBeUndefined();
});
