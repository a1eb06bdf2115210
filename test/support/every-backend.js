// For the rules that must hold on js too, in every run.
import 'snowmelt/fallback';
import { BACKENDS, onBackends } from './backends.js';

export const EVERY_BACKEND = [...new Set([...BACKENDS, 'js'])];

export const onEveryBackend = (title, defineTests) => onBackends(EVERY_BACKEND, title, defineTests);
