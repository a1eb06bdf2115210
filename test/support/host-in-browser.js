import { commands } from 'vitest/browser';

export const {
  settings,
  readVectorFile,
  listVectorFolder,
  readFixture,
  callOracle,
  startUnrulyServer,
  stopUnrulyServer,
} = commands;
