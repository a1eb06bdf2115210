export { aegis128LLongTag, aegis256LongTag } from 'snowmelt/aegis';
export { aesGcm } from 'snowmelt/aes';
export { snowV, snowVGcm } from 'snowmelt/snow-v';
export { sosemanuk } from 'snowmelt/sosemanuk';
