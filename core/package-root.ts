import { join } from 'node:path';

/** The installed package. This file and every bundle that holds it lie one level below it. */
export const PACKAGE_ROOT = join(__dirname, '..');
