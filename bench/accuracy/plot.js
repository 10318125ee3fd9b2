// Draws missed members against accepted strangers as an SVG that reads on a light or a dark page.
import { missedAt } from './protocol.js';

const [WIDTH, HEIGHT] = [800, 420];
const AREA = { left: 64, right: 560, top: 20, bottom: 364 };
/** Both axes are logarithmic, in percent. */
const X_TICKS = [0.1, 0.3, 1, 3, 10, 30];
const Y_TICKS = [0.1, 0.3, 1, 3, 10, 30, 100];
const POINTS = 80;
const LABEL_SPACING = 18;

function along(ticks, value) {
  return Math.log(Math.max(value, ticks[0]) / ticks[0]) / Math.log(ticks.at(-1) / ticks[0]);
}

const xOf = (percent) => Math.round(AREA.left + along(X_TICKS, percent) * (AREA.right - AREA.left));
const yOf = (percent) => Math.round(AREA.bottom - along(Y_TICKS, percent) * (AREA.bottom - AREA.top));

function axes() {
  const { left, right, top, bottom } = AREA;
  return [
    ...X_TICKS.flatMap((tick) => [
      `<path class="grid" d="M${xOf(tick)} ${top}V${bottom}"/>`,
      `<text x="${xOf(tick)}" y="${bottom + 20}" text-anchor="middle">${tick} %</text>`,
    ]),
    ...Y_TICKS.flatMap((tick) => [
      `<path class="grid" d="M${left} ${yOf(tick)}H${right}"/>`,
      `<text x="${left - 8}" y="${yOf(tick) + 4}" text-anchor="end">${tick} %</text>`,
    ]),
    `<text x="${(left + right) / 2}" y="${HEIGHT - 12}" text-anchor="middle">Strangers accepted</text>`,
    `<text transform="translate(14 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">Members missed</text>`,
  ];
}

/** `curves` are `{ label, color, outcomes }`, the worst first. Each is labelled at its right end. */
export function plotCurves(curves) {
  let lastLabel = -Infinity;
  const lines = curves.flatMap(({ label, color, outcomes }) => {
    const points = Array.from({ length: POINTS + 1 }, (_, i) => {
      const accepted = X_TICKS[0] * (X_TICKS.at(-1) / X_TICKS[0]) ** (i / POINTS);
      return [xOf(accepted), yOf(missedAt(outcomes, accepted / 100))];
    });
    lastLabel = Math.max(points.at(-1)[1] + 4, lastLabel + LABEL_SPACING);
    return [
      `<polyline class="curve" stroke="${color}" points="${points.join(' ')}"/>`,
      `<text x="${AREA.right + 10}" y="${lastLabel}" style="fill:${color};font-weight:600">${label}</text>`,
    ];
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">
<title>Members missed against strangers accepted</title>
<style>text{fill:#777}.grid{stroke:#888;stroke-opacity:.25}.curve{fill:none;stroke-width:2.5;stroke-linejoin:round}</style>
${[...axes(), ...lines].join('\n')}
</svg>
`;
}
