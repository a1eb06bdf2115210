// Mirrors native/core/algorithm.h, which explains each step and field.

export const SET_KEY = 1;
export const START = 2;
export const SEEK = 4;
export const ABSORB = 8;
export const ENCRYPT = 16;
export const DECRYPT = 32;
export const SQUEEZE = 64;
export const TAG = 128;
export const VERIFY = 256;

export const TAG_BYTES = 16;
export const WINDOW_BYTES = 16384;

// Indices of the request's 32-bit words.
export const ALGORITHM = 0;
export const STEPS = 1;
export const LENGTH = 2;
export const VARIANT = 3;
export const KEY_LENGTH = 4;
export const NONCE_LENGTH = 5;
export const MESSAGE_LENGTH = 6;
export const SEEK_OFFSET = 7;
export const SEEK_BLOCK = 8;
export const FEATURES = 10;
export const KEPT_BYTES = 11;

// Byte offsets in the workspace.
export const NONCE_AT = 96;
export const KEY_AT = 128;
export const STATE_AT = 256;
export const WINDOW_AT = 1280;
export const WORKSPACE_BYTES = 17680;
