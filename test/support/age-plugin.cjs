// A plugin for tests. It plays the JSON script in the file `<its own path>.json`, and writes what it saw to `<its own path>.log`.
// A step is text to send, after which it waits for a reply, or { raw }, { repeat }, { exit }, { hang } or { work }.
const { appendFileSync, readFileSync, writeSync } = require('node:fs');
const { createInterface } = require('node:readline');

const self = process.argv[2];
const log = (entry) => appendFileSync(`${self}.log`, `${JSON.stringify(entry)}\n`);
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const forever = () => new Promise(() => setInterval(() => {}, 1000));

async function receive() {
  const { value: first, done } = await lines.next();
  if (done) return forever();
  let [line, body] = ['', ''];
  do body += line = (await lines.next()).value;
  while (line.length === 64);
  const message = { words: first.slice(3), body };
  log({ message });
  return message;
}

const send = (text) => new Promise((resolve) => process.stdout.write(text, resolve));

/** Stores the file key in the clear, or finds it again. */
async function work(received) {
  const wrap = received.find(({ words }) => words === 'wrap-file-key');
  const own = received.find(({ words }) => words === 'recipient-stanza 0 clear a');
  if (!wrap && !own) return;
  await send(wrap ? `-> recipient-stanza 0 clear a\n${wrap.body}\n` : `-> file-key 0\n${own.body}\n`);
  await receive();
}

async function main() {
  const steps = JSON.parse(readFileSync(`${self}.json`, 'utf8'));
  // It is as hard to end as can be.
  if (steps.some((step) => step.hang === 'stubbornly'))
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  log({ start: { pid: process.pid, args: process.argv.slice(3), cwd: process.cwd(), path: process.env.PATH } });
  writeSync(2, 'noise on standard error\n');
  const received = [];
  while (received.at(-1)?.words !== 'done') received.push(await receive());
  for (const step of steps.map((step) => (typeof step === 'string' ? { ask: step } : step))) {
    await send(step.ask ?? step.raw ?? '');
    if (step.ask) await receive();
    if (step.work) await work(received);
    while (step.repeat) await send(step.repeat);
    if (step.exit !== undefined) process.exit(step.exit);
    if (step.hang) await forever(log({ isHanging: true }));
  }
  await send('-> done\n\n');
}

main();
