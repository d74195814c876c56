// The package's `bin`.
const { main } = require('./main.cjs') as typeof import('./main');

void main(process.argv.slice(2));
