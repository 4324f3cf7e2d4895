import "../../../../examples/node-red/serve.mjs";
