name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # Biome and the expected output both have LF line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci --ignore-scripts
      - run: npm run build
      - run: node dist/main.js playwright install --with-deps chromium
      - if: runner.os == 'Linux'
        run: sudo apt-get install --yes fonts-noto-cjk fonts-noto-core
      - run: npm run test:unit
      - name: Build the demo's manual
        run: npm start
      # The browser tests use process groups, signals and a POSIX shell.
      - if: runner.os != 'Windows'
        run: npm test -- quick
