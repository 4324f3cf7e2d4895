import { options } from "../../../../examples/options.mjs";
import { serveLibrary } from "../library-page.mjs";

const files = options({}).version.startsWith("3.") ? "/build/jodit.min" : "/es2021/jodit.fat.min";

await serveLibrary(
  "jodit",
  `<!doctype html><title>Letter</title><link rel="stylesheet" href="${files}.css"><h1>Letter</h1>
<textarea id="letter"><p>The harbour opens at nine.</p></textarea>
<script src="${files}.js"></script>
<script>
// Without these two, the source view loads an editor and a formatter from the internet.
new Jodit("#letter", { height: 420, useAceEditor: false, sourceEditor: "area", beautifyHTML: false });
</script>`,
);
