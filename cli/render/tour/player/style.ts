export const STYLE = `
:host { all: initial !important; position: fixed !important; inset: 0 auto auto 0 !important; z-index: 2147483647 !important; }
:host([style*=hidden]) { visibility: hidden !important; }
* { box-sizing: border-box; }
[hidden] { display: none; }
.ring { position: fixed; border-radius: 6px; box-shadow: 0 0 0 3px var(--accent), 0 0 0 5px #fff; pointer-events: none; }
.card {
  position: fixed; left: var(--left); top: var(--top); width: min(300px, 100vw - 24px); padding: 6px 14px 12px;
  border: 1px solid #c3c9d4; border-radius: 10px; box-shadow: 0 6px 24px #0004;
  font: 15px/1.45 system-ui, sans-serif; color: #1d2433; background: #fff; pointer-events: auto;
}
.adrift { inset: auto 16px 16px auto; }
header, footer { display: flex; gap: 8px; align-items: center; }
header { justify-content: space-between; font-size: 13px; font-weight: 600; color: var(--accent); }
footer { justify-content: end; margin-top: 10px; }
.words { max-height: 50vh; overflow: auto; }
p { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
code { padding: 1px 4px; border-radius: 4px; font: inherit; background: #eef0f3; }
.note, .missing p { margin-top: 8px; font-size: 14px; color: #4a5365; }
button { min-height: 32px; padding: 0 12px; border: 1px solid #c3c9d4; border-radius: 6px; font: inherit; font-size: 14px; color: #1d2433; background: none; cursor: pointer; }
.close { width: 32px; margin-inline-end: -8px; padding: 0; border: 0; font-size: 20px; }
@media (pointer: coarse) { button, .close { min-width: 44px; min-height: 44px; } }
@media print { .card, .ring { display: none; } }
`;
