// The snowmelt command. Modules that only some runs need are imported lazily, to keep every start-up short.
import { crypt, rewrapFile } from './crypt.js';
import { explain, Failure, quoted, say } from './messages.js';
import { dieOf } from './signals.js';
import { isTerminal, STDERR, STDIN, STDOUT, statsOf } from './system.js';
import { leaveTerminalAsItIs } from './terminal.js';

/** Only the first argument names a subcommand, so an input after a flag may have any name. */
async function run(args: string[]): Promise<void> {
  const rest = args.slice(1);
  if (args[0] === 'keygen') return (await import('./keygen.js')).keygen(rest);
  if (args[0] === 'inspect') return (await import('./inspect.js')).inspectFile(rest);
  if (args[0] === 'rewrap') return rewrapFile(rest);
  // Flags come first, so this is a misplaced input, or else a subcommand that the user has guessed.
  if (/^[^-]/.test(args[0] ?? '') && !statsOf(args[0])) {
    throw new Failure(
      `There is no such subcommand: ${quoted(args[0])}. The subcommands are keygen, inspect and rewrap. To encrypt or decrypt, start with a flag. See snowmelt --help.`,
    );
  }
  return crypt(args);
}

function fail(error: unknown): void {
  // The reader closed the pipe, as `head` does. Like other programs, the command then ends silently.
  if (error instanceof Failure && Object(error.cause).code === 'EPIPE') dieOf('SIGPIPE');
  say(`snowmelt: error: ${explain(error)}\n`);
  process.exit(error instanceof Failure ? error.status : 1);
}

if ([STDERR, STDOUT, STDIN].some(isTerminal)) leaveTerminalAsItIs();
// Node's own report of an uncaught exception would come after standard error has been closed.
process.on('uncaughtException', fail);
// The exit status means failure until the work is known to be done.
process.exitCode = 1;
// The exit is explicit, because an input that is still open would keep the process alive.
run(process.argv.slice(2)).then(() => process.exit(0), fail);
