import { serveLibrary } from "../library-page.mjs";

await serveLibrary(
  "tinymce",
  `<!doctype html><title>Article</title><h1>Article</h1>
<textarea id="article"><p>The harbour opens at nine.</p></textarea>
<script src="/tinymce.min.js"></script>
<script>
tinymce.init({
  selector: "#article",
  height: 380,
  license_key: "gpl",
  plugins: "link image lists table code searchreplace charmap anchor",
  toolbar: "undo redo | bold italic | alignleft aligncenter | bullist numlist | link image | code",
});
</script>`,
);
