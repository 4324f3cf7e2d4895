export { signInByHand } from "./by-hand.js";
export { readSignIn, saveSignIn } from "./file.js";
export { isSignedIn, type RecoverSignIn, signIn, verifyStep } from "./sign-in.js";
export { captureSignIn, type SignIn } from "./state.js";
