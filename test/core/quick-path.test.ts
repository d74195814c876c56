import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as quick from '../../core/quick-path';
import { holds } from '../support/fuzz';

const piece = fc.string({ unit: fc.constantFrom('/', '/a', '/a', '/ab', 'a', '.', '..', '\\', '\n'), maxLength: 4 });

it('answers as node:path does', () => {
  holds(
    fc.property(fc.array(piece, { maxLength: 3 }), piece, piece, (parts, from, to) => {
      expect(quick.join(...parts)).toBe(path.join(...parts));
      expect(quick.resolve(...parts)).toBe(path.resolve(...parts));
      expect(quick.relative(from, to)).toBe(path.relative(from, to));
      expect(quick.relative(from, from + to)).toBe(path.relative(from, from + to));
    }),
    { seed: 1, runs: 5000 },
  );
});
