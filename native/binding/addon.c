/* The Node-API shim. Each thread that loads it gets a workspace of its own, which JavaScript owns. */
#include "binding/call.h"
#include "binding/cpu.h"
#include "binding/napi.h"

#define TRY(call)                                                                                                      \
  do {                                                                                                                 \
    if ((call) != napi_ok) return NULL;                                                                                \
  } while (0)

static napi_value answer(napi_env env, int32_t verdict) {
  napi_value result = NULL;
  if (verdict == CALL_REFUSED) {
    NAPI(napi_throw_range_error)(env, NULL, "snowmelt's addon was given a request that does not fit its buffers");
  } else {
    NAPI(napi_create_int32)(env, verdict, &result);
  }
  return result;
}

/* run(): works in the window. */
static napi_value run(napi_env env, napi_callback_info info) {
  void *data;
  TRY(NAPI(napi_get_cb_info)(env, info, NULL, NULL, NULL, &data));
  workspace *shared = data;
  return answer(env,
                checked_call(shared, shared->window, sizeof shared->window, shared->window, sizeof shared->window));
}

/* An empty array may have no address, so `*bytes` keeps its value then. */
static bool get_bytes(napi_env env, napi_value value, uint8_t **bytes, size_t *length) {
  napi_typedarray_type type;
  void *data;
  if (NAPI(napi_get_typedarray_info)(env, value, &type, length, &data, NULL, NULL) != napi_ok) return false;
  if (*length > 0) *bytes = data;
  return type == napi_uint8_array;
}

/* runOn(input, output): works on the caller's arrays. */
static napi_value run_on(napi_env env, napi_callback_info info) {
  napi_value arguments[2];
  size_t count = 2, in_length, out_length;
  void *data;
  TRY(NAPI(napi_get_cb_info)(env, info, &count, arguments, NULL, &data));
  workspace *shared = data;
  uint8_t *in = shared->window, *out = shared->window;
  if (!get_bytes(env, arguments[0], &in, &in_length) || !get_bytes(env, arguments[1], &out, &out_length)) {
    return answer(env, CALL_REFUSED);
  }
  return answer(env, checked_call(shared, out, out_length, in, in_length));
}

/* Maps the name of each backend that runs here to the features that it uses. */
static napi_value list_backends(napi_env env) {
  napi_value list, features;
  TRY(NAPI(napi_create_object)(env, &list));
  for (const backend *entry = backends; entry < backends + BACKEND_COUNT; entry++) {
    if ((cpu_features() & entry->needs) != entry->needs) continue;
    TRY(NAPI(napi_create_uint32)(env, cpu_features() & entry->may_use, &features));
    TRY(NAPI(napi_set_named_property)(env, list, entry->name, features));
  }
  return list;
}

NAPI_MODULE_INIT() {
  enum { ALIGNMENT = _Alignof(workspace) };
  napi_value buffer, view, function;
  napi_ref keep_alive;
  void *memory;
  TRY(NAPI(napi_create_arraybuffer)(env, sizeof(workspace) + ALIGNMENT, &memory, &buffer));
  TRY(NAPI(napi_create_reference)(env, buffer, 1, &keep_alive));
  size_t offset = (ALIGNMENT - (uintptr_t)memory % ALIGNMENT) % ALIGNMENT;
  void *shared = (uint8_t *)memory + offset;

  TRY(NAPI(napi_create_typedarray)(env, napi_uint8_array, sizeof(workspace), buffer, offset, &view));
  TRY(NAPI(napi_set_named_property)(env, exports, "workspace", view));
  TRY(NAPI(napi_create_function)(env, "run", NAPI_AUTO_LENGTH, run, shared, &function));
  TRY(NAPI(napi_set_named_property)(env, exports, "run", function));
  TRY(NAPI(napi_create_function)(env, "runOn", NAPI_AUTO_LENGTH, run_on, shared, &function));
  TRY(NAPI(napi_set_named_property)(env, exports, "runOn", function));
  TRY(NAPI(napi_set_named_property)(env, exports, "backends", list_backends(env)));
  return exports;
}
