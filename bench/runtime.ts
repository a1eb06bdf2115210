import type { Result } from './measure.js';
import type { SuiteRequest } from './suites/index.js';

export interface Runtime {
  readonly name: string;
  run(request: SuiteRequest): Promise<Result[]>;
  stop(): Promise<void>;
}
