// Plain JavaScript, because a TypeScript loader would be timed along with the import.
const start = process.hrtime.bigint();
await import(process.argv[2] === 'empty' ? './empty.js' : './first-result.js');
const nanoseconds = process.hrtime.bigint() - start;
console.log(Number(nanoseconds) / 1e6);
