// Checks that the shipped binaries are vectorised, and that only the relaxed one needs relaxed SIMD.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dist, root } from '../../tools/paths.js';

function instructionsOf(binary) {
  const disassembler = join(root, 'node_modules/binaryen/bin/wasm-dis');
  const text = execFileSync(process.execPath, [disassembler, '--all-features', join(dist, binary)], {
    maxBuffer: 2 ** 30,
  });
  return [...new Set(String(text).match(/\b[if]\d+x\d+\.\w+/g))];
}

const isRelaxed = (instruction) => /relaxed|i7x16/.test(instruction);

test('the plain binary has the integer kernels and Eigen in SIMD, and nothing relaxed', () => {
  const instructions = instructionsOf('core.wasm');
  expect(instructions).toEqual(
    expect.arrayContaining(['i32x4.dot_i16x8_s', 'i16x8.q15mulr_sat_s', 'f32x4.mul', 'f64x2.mul']),
  );
  expect(instructions.filter(isRelaxed)).toEqual([]);
});

test('the relaxed binary uses only the relaxed instructions that the kernels keep portable', () => {
  expect(instructionsOf('core-relaxed.wasm').filter(isRelaxed).toSorted()).toEqual([
    expect.stringMatching(/^i16x8.*dot_i8x16_i7x16_s$/),
    'i16x8.relaxed_q15mulr_s',
    expect.stringMatching(/^i32x4.*dot_i8x16_i7x16_add_s$/),
  ]);
});
