export { toScreenElement } from "./candidates.js";
export { describeListing, type Listing, toListing } from "./listing.js";
