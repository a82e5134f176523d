/** Finds the ends of lines, and passes those that begin alike, at the speed of memory. The work is done by `alike.as.ts`. */
import { maxLineBytes } from '../bundle';
import compiled from './alike.json';

export interface AlikeLines {
  /** How many lines the last `passAlike` passed. */
  passed: { value: number };
  lineEnd(start: number, end: number): number;
  passAlike(model: number, from: number, to: number, start: number, limit: number, end: number): number;
}

interface Kernel extends AlikeLines {
  memory: { buffer: ArrayBuffer; grow(pages: number): void };
  lines: { value: number };
}

// TypeScript declares WebAssembly only with the types of a browser.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

const pageBytes = 65_536;

let kernel: Kernel | undefined;

/** The result is about `lines` until this is called again, so nothing may be awaited while it is in use. */
export function alikeLinesIn(lines: Buffer): AlikeLines {
  if (!kernel) {
    kernel = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(compiled, 'base64'))).exports;
    kernel.memory.grow(maxLineBytes / pageBytes + 2);
  }
  new Uint8Array(kernel.memory.buffer).set(lines, kernel.lines.value);
  return kernel;
}
