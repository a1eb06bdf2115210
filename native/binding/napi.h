/* NAPI(name) is the host's function of that name. */
#pragma once

#define NAPI_VERSION 8
#include <node_api.h>

#ifdef _WIN32

#include <windows.h>

/* Found in the running program, which an import from node.exe would miss if it had another name.
 * Threads that race store the same value. */
#define NAPI(name)                                                                                                     \
  __extension__({                                                                                                      \
    static void (*found)(void);                                                                                        \
    if (found == NULL) found = (void (*)(void))GetProcAddress(GetModuleHandleW(NULL), #name);                          \
    (__typeof__(name) *)found;                                                                                         \
  })

#else

#define NAPI(name) name

#endif
