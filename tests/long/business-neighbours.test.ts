import { testCases } from "../driver/cases.js";
import { businessRoutes, OTP_SEED } from "../support/business.js";

const ending =
  '<p id="ok" class="target" hidden>Done</p><script>const done = () => (ok.hidden = false)</script>';

const env = { OTP_SEED, OTP_ADDRESS: `otpauth://totp/Shop?secret=${OTP_SEED}&period=2&digits=8` };

await testCases("business/neighbours.yaml", { routes: businessRoutes(), env, ending });
