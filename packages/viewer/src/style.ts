export const ROW_HEIGHT = 48;

/** Shared by the picture and its key. Orange and blue stay apart for the colour-blind. */
export const COLORS = { a: "#f28c1e", b: "#2f7fe0", overlap: "#e5193c", move: "#0c9463" } as const;

export const STYLE: string = `
:host { all: initial; display: block; height: 100%; container-type: inline-size }
* { box-sizing: border-box; margin: 0 }
.root {
  --panel: #fff; --stage: #f3f5f8; --line: #dfe3e9; --text: #171c24; --muted: #5d6775; --hover: #f3f5f8;
  --chosen: #e7f0fd; --bad: #c8102e; --good: #08774f; --warn: #7a4b00; --warn-fill: #fdf0d0;
  height: 100%; display: grid; grid-template: "head picture" auto "filter picture" auto "list picture" minmax(0, 1fr)
    "list details" auto / clamp(300px, 28%, 420px) minmax(0, 1fr);
  background: var(--panel); color: var(--text); color-scheme: light dark; outline: none;
  font: 14px/1.4 var(--unclash-font, system-ui), -apple-system, "Segoe UI", Roboto, sans-serif; font-variant-numeric: tabular-nums;
}
@media (prefers-color-scheme: dark) { .root {
  --panel: #181c22; --stage: #101317; --line: #2c333d; --text: #e8ebf0; --muted: #99a3b1; --hover: #20252d;
  --chosen: #1d2f49; --bad: #ff7085; --good: #4cd3a0; --warn: #f5cd7a; --warn-fill: #3a2e12;
} }
.muted, dt, .column, .empty { color: var(--muted) }
bdi { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
:focus-visible:not(.root) { outline: 2px solid ${COLORS.b}; outline-offset: -2px }

header { grid-area: head; padding: 16px 16px 12px; min-width: 0 }
.brand { display: flex; gap: 8px; color: var(--muted); font-size: 13px; margin-bottom: 10px }
.brand b { color: var(--text) }
h1 { font-size: 24px; line-height: 1.25; font-weight: 650; letter-spacing: -0.01em }
.failed { color: var(--bad) } .passed { color: var(--good) } .unsure { color: var(--warn) }
.notice { margin-top: 10px; padding: 6px 10px; border-radius: 6px; background: var(--warn-fill); color: var(--warn); font-size: 13px }
details { margin-top: 8px; font-size: 13px } summary { cursor: pointer }
details ul { max-height: 20vh; overflow: auto; padding: 4px 0 0 20px; color: var(--muted); overflow-wrap: anywhere }
input { grid-area: filter; min-width: 0; margin: 0 16px 12px; padding: 7px 10px; font: inherit; color: inherit;
  background: none; border: 1px solid var(--line); border-radius: 6px }

.list { grid-area: list; overflow: hidden auto; border-top: 1px solid var(--line); scrollbar-width: thin }
.sheet { position: relative }
.empty { padding: 24px 16px; text-align: center }
.row { position: absolute; left: 0; right: 0; height: ${ROW_HEIGHT}px; display: flex; align-items: center;
  padding-right: 16px; border-bottom: 1px solid var(--line); cursor: pointer; font-size: 13px; user-select: none }
.row:hover, .row[aria-level="1"] { background: var(--hover) }
.row[aria-level="3"] { padding-left: 16px }
.row[aria-selected="true"] { background: var(--chosen); box-shadow: inset 3px 0 ${COLORS.b} }
.list:focus-visible:has([aria-selected="true"]) { outline: none }
.list:focus-visible .row[aria-selected="true"] { outline: 2px solid ${COLORS.b}; outline-offset: -2px }
.handle { flex: none; width: 36px; height: 100%; display: grid; place-items: center }
.handle svg { width: 12px; fill: none; stroke: var(--muted); stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round }
[aria-expanded="true"] .handle svg { rotate: 90deg }
.heading, .names { flex: 1; min-width: 0 }
.heading { font-weight: 600; font-size: 14px }
.column { font-size: 12px }
.figures { display: grid; justify-items: end; gap: 1px; padding-left: 8px; max-width: 60% }
.size { display: flex; font-weight: 600; white-space: nowrap }
.overlap .size { color: var(--bad) }
.count { margin: 0 8px 0 4px; color: var(--muted); font-weight: 400 }
.tag { max-width: 100%; padding: 0 6px; border-radius: 4px; background: var(--line); color: var(--text); font-size: 11px;
  line-height: 17px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.warning { background: var(--warn-fill); color: var(--warn) }

.picture { grid-area: picture; position: relative; display: grid; place-items: center; overflow: hidden;
  background: var(--stage); border-left: 1px solid var(--line) }
.picture > canvas, .picture > svg { position: absolute; inset: 0; width: 100%; height: 100% }
.picture > canvas { cursor: grab } .picture > svg { pointer-events: none }
.picture .empty { max-width: 44ch }
.picture text { font-size: 13px; font-weight: 600; fill: var(--text); stroke: var(--stage); stroke-width: 4; paint-order: stroke;
  stroke-linejoin: round; text-anchor: middle; dominant-baseline: central }
.picture .axis { stroke: var(--muted); stroke-width: 1.5 } .picture .axes text { fill: var(--muted); font-size: 11px }
.remark { position: absolute; right: 12px; bottom: 8px; max-width: 70%; text-align: right; color: var(--muted); font-size: 12px; pointer-events: none }
.toolbar { position: absolute; inset: 12px 12px auto; display: none; justify-content: space-between; pointer-events: none }
.has-selection .toolbar { display: flex }
.toolbar div { display: flex; gap: 2px; padding: 2px; background: var(--panel); border: 1px solid var(--line); border-radius: 8px; pointer-events: auto }
button { padding: 5px 10px; font: inherit; font-size: 13px; color: var(--text); background: none; border: 0; border-radius: 6px; cursor: pointer }
button:hover { background: var(--hover) }
button[aria-pressed="false"] { color: var(--muted) } button[aria-pressed="true"] { background: var(--chosen) }

.details { grid-area: details; display: flex; flex-wrap: wrap; align-content: center; gap: 6px 32px; min-height: 112px; padding: 10px 20px;
  border: solid var(--line); border-width: 1px 0 0 1px }
.details:empty { display: none }
.parts { flex: 1 1 200px; min-width: 0; display: grid; align-content: center; gap: 4px }
.part { display: flex; align-items: center; gap: 8px; min-width: 0; font-weight: 600 }
.part .muted { flex: 1; font-size: 12px; font-weight: 400 }
.part::before { content: ""; flex: none; width: 12px; height: 12px; border-radius: 3px; background: ${COLORS.a} }
.part.b::before { background: ${COLORS.b} }
dl { display: flex; flex-wrap: wrap; gap: 6px 32px }
dt.place::before, dt.move::before { content: ""; display: inline-block; box-sizing: border-box; width: 11px; height: 11px; margin: 0 5px -1px 0 }
dt.place::before { border: 2px solid ${COLORS.overlap}; border-radius: 50% }
dt.move::before { border: 1px solid ${COLORS.move}; border-radius: 3px; background: ${COLORS.move}44 }
dt, dd span { font-size: 12px } dd b { display: block; font-size: 17px; font-weight: 600 }
.flag { width: 100%; color: var(--muted); font-size: 13px } .flag .tag { padding: 2px 6px }

@container (max-width: 720px) {
  .root { grid-template: "head" auto "picture" minmax(220px, 5fr) "details" auto "list" minmax(${3 * ROW_HEIGHT}px, 4fr) "filter" auto / minmax(0, 1fr); overflow: auto }
  header { padding: 10px 16px } .brand { margin-bottom: 2px } h1 { font-size: 20px }
  input { margin: 8px 16px; font-size: 16px } .list { border-bottom: 1px solid var(--line) }
  .picture { border: solid var(--line); border-width: 1px 0 0 }
  .toolbar { inset: 8px 8px auto } button { padding: 7px 8px }
  .details { min-height: 0; padding: 10px 16px; border-left: 0 }
  .parts { flex-basis: 100%; gap: 0 } dl { gap: 4px 24px } dd b { font-size: 15px } dl > :last-child { display: none }
}
`;
