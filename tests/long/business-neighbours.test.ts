import { testCases } from "../driver/cases.js";
import { businessRoutes, OTP_SEED } from "../support/business.js";

const ending =
  '<p id="ok" class="target" hidden>Done</p><script>const done = () => (ok.hidden = false)</script>';

await testCases("business/neighbours.yaml", { routes: businessRoutes(), env: { OTP_SEED }, ending });
