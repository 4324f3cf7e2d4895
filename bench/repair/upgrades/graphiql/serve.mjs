import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { installPackages } from "../../../../examples/install.mjs";
import { options } from "../../../../examples/options.mjs";
import { serveFolder } from "../library-page.mjs";

const { version } = options({});
const react = version.startsWith("1.") ? "16.14.0" : "18.3.1";
const modules = await installPackages(`graphiql-${version}`, {
  graphiql: version,
  graphql: "15.5.0",
  react,
  "react-dom": react,
});
const { buildSchema, graphql } = createRequire(join(modules, "package.json"))("graphql");
const schema = buildSchema(`
  "A boat in the harbour." type Boat { name: String, length: Int }
  type Query { boats(owner: String): [Boat] }`);
const rootValue = { boats: [{ name: "Petrel", length: 9 }] };

await serveFolder("GraphiQL", modules, {
  "/graphql.json": async (request) =>
    JSON.stringify(await graphql({ schema, rootValue, source: (await json(request)).query })),
  "/": `<!doctype html><title>Harbour API</title><link rel="stylesheet" href="/graphiql/graphiql.min.css">
<body style="margin: 0"><div id="app" style="height: 100vh"></div>
<script src="/react/umd/react.production.min.js"></script>
<script src="/react-dom/umd/react-dom.production.min.js"></script>
<script src="/graphiql/graphiql.min.js"></script>
<script>
const fetcher = (body) => fetch("/graphql.json", { method: "POST", body: JSON.stringify(body) }).then((answer) => answer.json());
const props = { fetcher, defaultQuery: "{ boats { name length } }", headerEditorEnabled: true };
ReactDOM.render(React.createElement(GraphiQL, props), document.querySelector("#app"));
</script>`,
});
