// Runs before the page is drawn, so that it never flashes in the other theme.
import { applySavedTheme } from "./theme.js";

applySavedTheme();
