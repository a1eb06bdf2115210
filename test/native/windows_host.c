/* A Windows program that loads the addon, with Node-API in a library or nowhere.
 *
 *   host.exe ADDON [LIBRARY]   prints whether the addon called into the library
 *
 * With -DLIBRARY this is that library, whose every function counts its calls and fails. -DLACKING leaves one out. */
#include <stdio.h>
#include <windows.h>

#ifdef LIBRARY

#include "functions.h" /* NAPI_FUNCTIONS, which the test copies from binding/napi.h */

__declspec(dllexport) int calls;

#ifdef LACKING
#define napi_typeof misspelt
#endif
#define DEFINE_FAILING(name)                                                                                           \
  __declspec(dllexport) int name(void) { return ++calls; }
NAPI_FUNCTIONS(DEFINE_FAILING)

#else

int main(int count, char **arguments) {
  HMODULE library = count > 2 ? LoadLibraryA(arguments[2]) : NULL, addon = LoadLibraryA(arguments[1]);
  if (addon == NULL || (count > 2 && library == NULL)) return 1;
  void *(*start)(void *, void *) = (void *(*)(void *, void *))GetProcAddress(addon, "napi_register_module_v1");
  if (start(NULL, NULL) != NULL) return 1;
  puts(library != NULL && *(int *)GetProcAddress(library, "calls") > 0 ? "called" : "declined");
  return 0;
}

#endif
