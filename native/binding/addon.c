/* The Node-API shim. Each thread that loads it gets a workspace of its own, which JavaScript owns. */
#include "binding/addon.h"
#include "binding/cpu.h"

/* One for each thread, and out of JavaScript's reach, since it holds addresses. */
typedef struct {
  workspace *shared;
  kernel_cache cache;
} caller;

static napi_value call(napi_env env, caller *self, uint8_t *out, size_t out_length, const uint8_t *in,
                       size_t in_length) {
  workspace *shared = self->shared;
  return number(env, checked_call_with(&self->cache, &shared->request, shared->state, out, out_length, in, in_length));
}

/* run(): works in the window. */
static napi_value run(napi_env env, napi_callback_info info) {
  void *data;
  TRY(NAPI(napi_get_cb_info)(env, info, NULL, NULL, NULL, &data));
  uint8_t *window = ((caller *)data)->shared->window;
  return call(env, data, window, WINDOW_BYTES, window, WINDOW_BYTES);
}

/* runOn(input, output): works on the caller's arrays. */
static napi_value run_on(napi_env env, napi_callback_info info) {
  napi_value arguments[2];
  size_t count = 2, in_length, out_length;
  void *data;
  TRY(NAPI(napi_get_cb_info)(env, info, &count, arguments, NULL, &data));
  uint8_t *in = ((caller *)data)->shared->window, *out = in;
  if (!get_bytes(env, arguments[0], &in, &in_length) || !get_bytes(env, arguments[1], &out, &out_length)) {
    return number(env, STATUS_REFUSED);
  }
  return call(env, data, out, out_length, in, in_length);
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
  /* With no exports, JavaScript turns to wasm. */
  if (!find_napi()) return NULL;
  napi_value view, function;
  void *shared = lasting_memory(env, sizeof(workspace), &view);
  caller *self = lasting_memory(env, sizeof(caller), NULL);
  if (shared == NULL || self == NULL) return NULL;
  self->shared = shared;
  TRY(NAPI(napi_set_named_property)(env, exports, "workspace", view));
  const struct {
    const char *name;
    napi_callback callback;
    void *data;
  } functions[] = {
      {"run", run, self},
      {"runOn", run_on, self},
      {"openThreads", open_threads, shared},
      {"preferHugePages", prefer_huge_pages, NULL},
      {"returnPages", return_pages, NULL},
      {"canNameFile", can_name_file, NULL},
      {"nameFile", name_file, NULL},
      {"enlargePipe", enlarge_pipe, NULL},
  };
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    const char *name = functions[i].name;
    TRY(NAPI(napi_create_function)(env, name, NAPI_AUTO_LENGTH, functions[i].callback, functions[i].data, &function));
    TRY(NAPI(napi_set_named_property)(env, exports, name, function));
  }
  TRY(NAPI(napi_set_named_property)(env, exports, "backends", list_backends(env)));
  return exports;
}
