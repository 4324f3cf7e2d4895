export const PANEL_WIDTH = 264;

/** On the host, only `!important` outranks the page's own rules. */
export const PANEL_STYLE = `
:host { all: initial !important; position: fixed !important; display: block !important; z-index: 2147483647 !important;
  inset: var(--manualwright-inset) !important; pointer-events: auto !important }
:host::backdrop { display: none !important }
* { box-sizing: border-box }
[hidden] { display: none !important }
.panel { position: relative; width: ${PANEL_WIDTH}px; padding: 8px; border: 1px solid #565d6b; border-radius: 8px; background: #1f232b;
  color: #f1f3f5; font: 12px/1.4 system-ui, sans-serif; direction: ltr; box-shadow: 0 4px 14px #0005; user-select: none }
.head { display: grid; grid-template-columns: 1fr 80px }
.status { display: flex; gap: 6px; align-items: center; font-weight: 600; cursor: move; touch-action: none }
.status::before { content: ""; flex: none; width: 8px; height: 8px; border-radius: 50%; background: #ff6b6b }
.paused .status::before { background: #adb5bd }
.steps { height: 68px; margin: 6px 0; overflow-y: auto; overscroll-behavior: contain; color: #ced4da; counter-reset: step }
.steps div { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; counter-increment: step }
.steps div::before { content: counter(step) ". "; color: #969eaa }
.steps div:last-child { color: #fff }
.steps:empty::before { content: "Do the task in the app. Then click Finish, or close the window." }
.buttons { display: grid; grid-template-columns: repeat(3, 1fr); gap: 4px }
button { padding: 4px 0; border: 0; border-radius: 4px; background: #3b414d; color: inherit; font: inherit; cursor: pointer }
button:hover { background: #4c5463 }
button[aria-pressed=true] { background: #c2255c }
input { position: absolute; left: 8px; bottom: 66px; width: calc(100% - 16px); padding: 4px 6px; border: 0; border-radius: 4px; background: #fff; color: #111; font: inherit }
`;
