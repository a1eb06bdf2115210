/* Finds Node-API in the running program, or in the library where an embedder keeps Node. */
#include "binding/napi.h"

#ifdef _WIN32

#include <windows.h>

#define DEFINE_FOUND(name) __typeof__(name) *found_##name;
NAPI_FUNCTIONS(DEFINE_FOUND)

/* Only a module that is loaded already counts: loading one by name could run a stranger's. */
static HMODULE host_module(void) {
  const wchar_t *names[] = {NULL, L"libnode.dll", L"node.dll"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    HMODULE module = GetModuleHandleW(names[i]);
    if (module != NULL && GetProcAddress(module, "napi_create_function") != NULL) return module;
  }
  return NULL;
}

/* Threads that race store the same values. */
bool find_napi(void) {
  HMODULE host = host_module();
  if (host == NULL) return false;
#define FIND(name)                                                                                                     \
  found_##name = (__typeof__(name) *)(void (*)(void))GetProcAddress(host, #name);                                      \
  if (found_##name == NULL) return false;
  NAPI_FUNCTIONS(FIND)
  return true;
}

#endif
