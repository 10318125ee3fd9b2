// Runs the published protocols and prints each figure beside the reference's.
import { figure, heading } from '../support/report.js';
import { percentRight, vectorsOf } from './faces.js';
import { protocols } from './protocols.js';

const line = (title, ...cells) =>
  console.log(`  ${title.padEnd(56)}${cells.map((cell) => cell.padStart(11)).join('')}`);

/** Returns the rows, each with the `seconds` of processor time that its fit and its probes took. */
export async function reproduceTable(toolkit, faces) {
  heading('Probes named rightly, in percent');
  line('', 'measured', 'reference', 'published', 'CPU s');
  const rows = [];
  for (const row of protocols(toolkit, faces)) {
    const start = process.cpuUsage();
    const { labels } = (await row.fit()).classify(vectorsOf(row.probes));
    const { user, system } = process.cpuUsage(start);
    const seconds = (user + system) / 1e6;
    const percent = percentRight(labels, row.probes);
    const cells = [percent.toFixed(2), row.reference.toFixed(1), row.published?.toFixed(1) ?? '', seconds.toFixed(2)];
    if (percent < row.reference - row.within || (percent > row.reference + row.within && !row.orBetter)) {
      cells.push(`  NOT WITHIN ${row.within}`);
      process.exitCode = 1;
    }
    line(row.title, ...cells);
    rows.push({ ...row, seconds });
  }
  return rows;
}

/** `output` is what the reference script printed on this machine: a line a row, ending in its seconds. */
export function compareSpeed(rows, output) {
  heading('Speed over NumPy and scikit-learn on one native thread');
  for (const { title, raced, seconds } of rows.filter((row) => row.raced)) {
    const theirs = output.split('\n').find((text) => text.startsWith(raced));
    figure(title, Number(/([\d.]+) s$/.exec(theirs)?.[1]) / seconds, { unit: 'x', atLeast: 2 });
  }
}
