import type { Plot } from "./benchmark.js";
import { figure } from "./render.js";

const [WIDTH, HEIGHT] = [760, 340];
const [LEFT, RIGHT, TOP, BOTTOM] = [68, 520, 44, 286];
/** Distinct under the common kinds of colour blindness. */
const COLOURS = ["#333333", "#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7"];

function escaped(content: string): string {
  return content.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function text(x: number, y: number, content: string, attributes = ""): string {
  return `<text x="${x}" y="${y}"${attributes && ` ${attributes}`}>${escaped(content)}</text>`;
}

/** Round values that enclose the range: 1, 2 and 5 times the powers of ten, or the powers alone if it is wide. */
function ticksAround(low: number, high: number): number[] {
  const factors = high / low > 300 ? [1] : [1, 2, 5];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(low)) - 1; power <= Math.log10(high) + 1; power++) {
    ticks.push(...factors.map((factor) => Number(`${factor}e${power}`)));
  }
  return ticks.slice(
    ticks.findLastIndex((tick) => tick < low),
    ticks.findIndex((tick) => tick > high) + 1,
  );
}

export function renderPlot({ title, xLabel, yLabel, steps, series }: Plot): string {
  const isDrawn = (value: number): boolean => value > 0 && Number.isFinite(value);
  const values = series.flatMap((line) => line.values).filter(isDrawn);
  const ticks = values.length > 0 ? ticksAround(Math.min(...values), Math.max(...values)) : [1, 10];
  const span = Math.log(ticks[ticks.length - 1] / ticks[0]);
  const xOf = (step: number): number => Math.round(LEFT + ((RIGHT - LEFT) * (step + 0.5)) / steps.length);
  const yOf = (value: number): number => +(BOTTOM - ((BOTTOM - TOP) * Math.log(value / ticks[0])) / span).toFixed(1);
  const centred = 'text-anchor="middle"';

  const grid = ticks.flatMap((tick) => [
    `<path d="M${LEFT} ${yOf(tick)}H${RIGHT}" stroke="#e2e2e2"/>`,
    text(LEFT - 6, Math.round(yOf(tick)) + 4, tick < 1 ? String(tick) : figure(tick), 'text-anchor="end"'),
  ]);
  const lines = series.flatMap((line, i) => {
    const colour = COLOURS[i % COLOURS.length];
    const dashes = i < COLOURS.length ? "" : ' stroke-dasharray="5 3"';
    const points = line.values.flatMap((value, step) => (isDrawn(value) ? [[xOf(step), yOf(value)]] : []));
    const keyY = TOP + 8 + 20 * i;
    const path = `M${RIGHT + 14} ${keyY}h18${points.length > 0 ? `M${points.join(" ")}` : ""}`;
    return [
      `<path d="${path}" fill="none" stroke="${colour}" stroke-width="2"${dashes}/>`,
      `<g fill="${colour}">${points.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="3"/>`).join("")}</g>`,
      text(RIGHT + 38, keyY + 4, line.name),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="12" fill="#222">`,
    `<title>${escaped(title)}</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    text(LEFT, 24, title, 'font-size="14" font-weight="bold"'),
    ...grid,
    ...steps.map((label, step) => text(xOf(step), BOTTOM + 18, label, centred)),
    text((LEFT + RIGHT) / 2, BOTTOM + 40, xLabel, centred),
    text(-(TOP + BOTTOM) / 2, 18, yLabel, `${centred} transform="rotate(-90)"`),
    ...lines,
    "</svg>\n",
  ].join("\n");
}
