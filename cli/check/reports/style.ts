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
pre { margin: 8px 0; padding: 8px 10px; border-radius: 6px; background: #8882; white-space: pre-wrap; user-select: all }
a { color: inherit }
.summary { list-style: none; max-width: 760px; margin: 20px 0; padding: 0 }
.summary li { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 16px; padding: 10px 0; border-bottom: 1px solid var(--line) }
.summary details { width: 100%; color: var(--soft); font-size: 13px }
.summary summary { padding: 4px 0; cursor: pointer }
b { font-weight: 600; color: light-dark(#93500b, #f5c263) }
b.current { color: var(--good) }
b.broken { color: var(--bad) }
@media (max-width: 600px) { body { padding: 14px } h1 { font-size: 21px } article { padding: 10px } }
`;
