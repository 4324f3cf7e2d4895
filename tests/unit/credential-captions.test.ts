import { expect, test } from "vitest";
import { findCredentials } from "../../cli/secrets/credentials.js";

const RANDOM = "Qw7Zr2Lk9Vb4Xn6Tc1Hy8Md3";
const found = (text) => [...new Set(findCredentials(text).map(({ start, end }) => text.slice(start, end)))];

test.each([
  `SECRET_KEY_BASE=${RANDOM}`,
  `"SMTP_PASS": "${RANDOM}"`,
  `Key 2: ${RANDOM}`,
  `curl https://example.com \\\n  --user 'deploy:${RANDOM}'`,
  `mysql -h db -p${RANDOM} shop`,
  `https://example.com/users/accept-invite/${RANDOM}`,
])("%j holds a credential", (text) => expect(found(text)).toEqual([RANDOM]));

test.each([
  `SIGNING_KEY_ID=${RANDOM}`,
  `PUBLIC_KEY_PROD=${RANDOM}`,
  `SECRETS_BUCKET=${RANDOM}`,
  "docker run -u 1000:1000 -p 8080:80 shop",
  "curl -u user:password https://example.com",
  "curl -u $USER:$API_TOKEN https://example.com",
  "mysql -u root -p shop",
  "https://example.com/help/invite/how-to-invite-2-people-at-once",
  `https://example.com/documents/${RANDOM}`,
])("%j holds none", (text) => expect(found(text)).toEqual([]));
