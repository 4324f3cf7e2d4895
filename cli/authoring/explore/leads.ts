import type { SurveyedControl } from "../../driver/targets/index.js";
import { groupBy } from "../../report/group-by.js";
import { type AppBounds, closesDialog, findRefusal, type Reason } from "./refusals.js";
import { type FoundScreen, has, type Lead } from "./screen.js";

const WORKABLE = /^(link|button|tab|expander|menuItem|item)$/;

function leadsNowhere(control: SurveyedControl): boolean {
  if (!WORKABLE.test(control.kind) || has(control, "disabled", "toggles", "sorts", "drags", "large"))
    return true;
  return has(control, "expanded") || (control.kind === "tab" && has(control, "current"));
}

/** In a dialog, in a question on the page, and in what a button has unfolded, any button or link may be the answer. */
function mayConfirm({ kind, survey, own, lead }: FoundScreen, control: SurveyedControl): boolean {
  if (control.kind === "tab" || (control.area === "navigation" && kind !== "menu")) return false;
  if (has(control, "inOverlay") && survey.overlay?.kind === "dialog") return true;
  if (kind === "panel" && lead?.control.kind !== "expander") return true;
  const asks = kind === "menu" || survey.headings.some((heading) => /[?？]$/.test(heading));
  return asks && control.area === "content" && own.some(closesDialog);
}

/** The controls of a screen that may be followed, those of the navigation first, and those that may not. */
export function findLeads(
  screen: FoundScreen,
  app: AppBounds,
): { leads: Lead[]; refused: { control: SurveyedControl; reason: Reason }[] } {
  const leads: Lead[] = [];
  const refused: { control: SurveyedControl; reason: Reason }[] = [];
  for (const family of groupBy(screen.own, (control) => control.family))
    for (const control of family.filter((each) => !leadsNowhere(each))) {
      const counts = {
        siblings: family.length,
        namesakes: family.filter(({ name }) => name === control.name).length,
        index: screen.survey.controls.indexOf(control),
      };
      const reason = mayConfirm(screen, control) ? "dialog" : findRefusal(control, app);
      const hovers =
        has(control, "hidesMenu", "plain") || (control.area === "navigation" && has(control, "opensPopup"));
      const mayClick = !has(control, "plain") || has(control, "hidesMenu");
      if (reason && mayClick) refused.push({ control, reason });
      const click = mayClick && !reason ? (["click"] as const) : [];
      const hover = hovers && reason !== "dialog" ? (["hover"] as const) : [];
      // The second is tried only when the first shows nothing.
      const actions = has(control, "plain") ? [...hover, ...click] : [...click, ...hover];
      leads.push(...actions.map((action) => ({ action, control, ...counts })));
    }
  const rank = ({ control }: Lead): number => Number(control.area !== "navigation");
  return { leads: leads.sort((a, b) => rank(a) - rank(b) || a.index - b.index), refused };
}
