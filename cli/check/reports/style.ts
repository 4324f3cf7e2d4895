export const style = `
:root { color-scheme: light dark; --line: #8884; --soft: light-dark(#565d6b, #a5acb9); --bad: light-dark(#b42318, #fd8f86); --good: light-dark(#067647, #5fd49b) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1500px; margin: 0 auto; padding: 24px; overflow-wrap: anywhere }
h1 { font-size: 26px; margin: 0 }
h2 { font-size: 19px; margin: 36px 0 12px }
h3 { font-size: 16px; margin: 0 0 4px; white-space: pre-line }
h4 { font-size: 14px; margin: 16px 0 6px }
p { margin: 4px 0 }
code { font: 13px ui-monospace, monospace }
article { border: 1px solid var(--line); border-left: 4px solid var(--bad); border-radius: 6px; padding: 14px 16px; margin: 14px 0 }
article.warning { border-left-color: #dc9803 }
.aside, figcaption { color: var(--soft); font-size: 13px }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 340px), 1fr)); gap: 12px }
figure { margin: 0 }
figure:has(:checked) { grid-column: 1 / -1 }
figure:has(:focus-visible) { outline: 2px solid }
figure input { position: absolute; opacity: 0 }
label { position: relative; display: inline-block; cursor: zoom-in; outline: 1px solid var(--line) }
label:has(:checked) { cursor: zoom-out }
img { display: block; max-width: 100% }
.region { position: absolute; outline: 2px solid #e11d48; outline-offset: 3px; border-radius: 2px }
table { border-collapse: collapse }
th, td { text-align: left; padding: 5px 28px 5px 0; border-bottom: 1px solid var(--line) }
.current { color: var(--good) }
.changed, .failed { color: var(--bad); font-weight: 600 }
`;
