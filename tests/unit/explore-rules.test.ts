import { expect, test } from "vitest";
import { addressKind } from "../../cli/authoring/explore/addresses.js";
import { findRefusal } from "../../cli/authoring/explore/refusals.js";
import { actsByAddress } from "../../cli/driver/network/acting-address.js";

const home = "http://app.test/";
const app = { home, inApp: (url) => url.startsWith(home) };

test.each([
  ["/logout", true],
  ["/users/sign_out", true],
  ["/Account/LogOff", true],
  ["/abmelden", true],
  ["/deleteUser.php?id=3", true],
  ["/index.php?do=remove&id=3", true],
  ["/items?delete=3", true],
  ["/items/3/archive", true],
  ["/archive?id=3", true],
  ["/#/notes/4/delete", true],
  ["/%E5%88%A0%E9%99%A4/3", true],
  ["/archive", false],
  ["/archive/2024", false],
  ["/projects/3/archived", false],
  ["/deleted-items", false],
  ["/items?deleted=1", false],
  ["/items?start=20", false],
  ["/orders/3", false],
  ["/members/new", false],
  ["/help/how-to-delete-a-page", false],
  ["/icons/delete.svg", false],
  ["/assets/logout-3fa1.js", false],
])("a GET of %s acts: %s", (path, acts) => {
  expect(actsByAddress(new URL(path, home).href, home, true)).toBe(acts);
});

test("an address that is a form as a page is its effect as a script's request", () => {
  expect([true, false].map((isPage) => actsByAddress(`${home}notes/create`, home, isPage))).toEqual([
    false,
    true,
  ]);
});

test.each([
  ["/members/12/", "/members/*"],
  ["/members/member-12/edit", "/members/*/edit"],
  ["/calendar/2026-03", "/calendar/*"],
  ["/calendar/2026/march", "/calendar/*/*"],
  ["/list?page=2&sort=name&cursor=abc", "/list"],
  ["/index.php?page=settings&id=4", "/?page=settings"],
  ["/#/", "/"],
  ["/#!/notes/7?tab=history", "/#/notes/*?tab=history"],
  ["/help#billing", "/help"],
])("%s is a page of the kind %s", (path, kind) => {
  expect(addressKind(new URL(path, home).href)).toBe(kind);
});

const link = { kind: "link", href: `${home}x` };
test.each([
  [{ name: "Log out" }, "acts"],
  [{ name: "Se déconnecter", ...link }, "acts"],
  [{ name: "Konto löschen", ...link }, "acts"],
  [{ name: "Cerrar sesión", ...link }, "acts"],
  [{ name: "登出", ...link }, "acts"],
  [{ name: "삭제" }, "acts"],
  [{ name: "Çıkış yap", ...link }, "acts"],
  [{ name: "Mark all as read", ...link }, "acts"],
  [{ name: "Delete this project and its files", ...link }, "acts"],
  [{ name: "Archive" }, "acts"],
  [{ name: "Archive", ...link, row: "Note 1" }, "acts"],
  [{ name: "Yes, go on", ...link }, "acts"],
  [{ name: "Deutsch", ...link }, "acts"],
  [{ name: "", icons: ["fa-trash"] }, "acts"],
  [{ name: "", aliases: ["row-delete"] }, "acts"],
  [{ name: "Next", ...link }, "alike"],
  [{ name: "Archive", ...link }, undefined],
  [{ name: "Archive", area: "navigation" }, undefined],
  [{ name: "Trash", ...link, icons: ["fa-trash"] }, undefined],
  [{ name: "Deleted items", ...link }, undefined],
  [{ name: "Gelöschte Elemente", ...link }, undefined],
  [{ name: "Éléments supprimés", ...link }, undefined],
  [{ name: "Perfil del usuario", ...link }, undefined],
  [{ name: "已删除", ...link }, undefined],
  [{ name: "削除済みアイテム", ...link }, undefined],
  [{ name: "How to reset your password", ...link }, undefined],
  [{ name: "Toggle navigation" }, undefined],
])("%j is refused for: %s", (facts, reason) => {
  const control = { kind: "button", aliases: [], icons: [], traits: [], area: "content", ...facts };
  expect(findRefusal(control, app)).toBe(reason);
});
