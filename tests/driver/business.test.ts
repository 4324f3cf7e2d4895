import { businessRoutes, OTP_SEED } from "../support/business.js";
import { testCases } from "./cases.js";

await testCases("business/cases.yaml", { routes: businessRoutes(), env: { OTP_SEED } });
