export const KEY_SHAPES: [kind: string, shape: RegExp][] = [
  ["a private key", /-----BEGIN [A-Z ]*PRIVATE KEY/],
  ["a JSON Web Token", /\beyJ[\w-]{10,}\.[\w-]{10,}/],
  ["an AWS access key", /\b(AKIA|ASIA)[A-Z0-9]{16}\b/],
  ["an API key", /\b([sr]k[-_](live|test|proj|ant)[-_][\w-]{10,}|sk-\w{20,}|AIza[\w-]{30,}|whsec_\w{16,})/],
  [
    "an access token",
    /\b(gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abprs]-[\w-]{10,}|npm_\w{30,})/,
  ],
  ["a bearer token", /\bBearer\s+(?=\S*\d)[\w.~+/=-]{16,}/],
  ["a password in an address", /\b[a-z]+:\/\/[^\s/:@]+:(?![*•<[{]|password@)[^\s/@]{4,}@/],
  ["a key or token", /(key|token|secret)\b\W{1,6}(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{24,}/i],
  ["a key or token", /(?<![\w/+-])(?=[A-Za-z]*\d\w*\d)(?=\w*[a-z])(?=\w*[A-Z])[A-Za-z0-9]{32,}(?![\w/+-])/],
];
