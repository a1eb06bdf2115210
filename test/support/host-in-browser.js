import { commands } from 'vitest/browser';

export const { settings, readVectorFile, readFixture, callOracle } = commands;
