/* What the parts of the Node-API shim share. */
#pragma once

#include "binding/call.h"
#include "binding/napi.h"

#define TRY(call)                                                                                                      \
  do {                                                                                                                 \
    if ((call) != napi_ok) return NULL;                                                                                \
  } while (0)

static inline napi_value number(napi_env env, int32_t value) {
  napi_value result = NULL;
  NAPI(napi_create_int32)(env, value, &result);
  return result;
}

/* An empty array may have no address, so `*bytes` keeps its value then. */
static inline bool get_bytes(napi_env env, napi_value value, uint8_t **bytes, size_t *length) {
  napi_typedarray_type type;
  void *data;
  if (NAPI(napi_get_typedarray_info)(env, value, &type, length, &data, NULL, NULL) != napi_ok) return false;
  if (*length > 0) *bytes = data;
  return type == napi_uint8_array;
}

/* Zeroed memory on a cache line, which lasts as long as the JavaScript realm. Null if there is none. */
static inline void *lasting_memory(napi_env env, size_t length, napi_value *view) {
  enum { ALIGNMENT = 64 };
  napi_value buffer;
  napi_ref keep_alive;
  void *memory;
  TRY(NAPI(napi_create_arraybuffer)(env, length + ALIGNMENT, &memory, &buffer));
  TRY(NAPI(napi_create_reference)(env, buffer, 1, &keep_alive));
  size_t offset = (ALIGNMENT - (uintptr_t)memory % ALIGNMENT) % ALIGNMENT;
  if (view != NULL) TRY(NAPI(napi_create_typedarray)(env, napi_uint8_array, length, buffer, offset, view));
  return (uint8_t *)memory + offset;
}

/* preferHugePages(array) and returnPages(array) */
napi_value prefer_huge_pages(napi_env, napi_callback_info), return_pages(napi_env, napi_callback_info);

/* canNameFile(descriptor) gives 1 or 0. nameFile(descriptor, path, sparePath) gives 0, or the negative of an errno. */
napi_value can_name_file(napi_env, napi_callback_info), name_file(napi_env, napi_callback_info);

/* enlargePipe(descriptor) ignores any failure. */
napi_value enlarge_pipe(napi_env, napi_callback_info);

/* openThreads(onDone); its data is the workspace. */
napi_value open_threads(napi_env, napi_callback_info);
