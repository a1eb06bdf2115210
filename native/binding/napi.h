/* NAPI(name) is the host's function of that name, once `find_napi` has succeeded. */
#pragma once

#include <stdbool.h>

#define NAPI_VERSION 8
#include <node_api.h>

#ifdef _WIN32

/* An import from node.exe would miss a host with another name, so Windows looks each one up. */
/* clang-format off */
#define NAPI_FUNCTIONS(X) \
  X(napi_add_env_cleanup_hook) X(napi_call_function) X(napi_call_threadsafe_function) \
  X(napi_create_arraybuffer) X(napi_create_function) X(napi_create_int32) \
  X(napi_create_object) X(napi_create_reference) X(napi_create_string_utf8) \
  X(napi_create_threadsafe_function) X(napi_create_typedarray) X(napi_create_uint32) \
  X(napi_delete_reference) X(napi_get_cb_info) X(napi_get_typedarray_info) \
  X(napi_get_undefined) X(napi_get_value_uint32) X(napi_ref_threadsafe_function) \
  X(napi_set_named_property) X(napi_typeof) X(napi_unref_threadsafe_function)
/* clang-format on */

#define DECLARE_FOUND(name) extern __typeof__(name) *found_##name;
NAPI_FUNCTIONS(DECLARE_FOUND)

#define NAPI(name) found_##name

/* False if the host lacks one of them. */
bool find_napi(void);

#else

/* The system's loader refuses the addon if one is missing. */
#define NAPI(name) name

static inline bool find_napi(void) { return true; }

#endif
