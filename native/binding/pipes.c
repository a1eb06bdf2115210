/* Gives a pipe a larger buffer than Linux's 64 KiB, for which Node has no call. */
#include "binding/addon.h"

#ifdef __linux__
#include <fcntl.h>

/* F_SETPIPE_SZ and F_GETPIPE_SZ, which the C library names only with _GNU_SOURCE; and the most that any user may set.
 */
enum { SET_PIPE_SIZE = 1031, GET_PIPE_SIZE = 1032, PIPE_BYTES = 1 << 20 };
#endif

napi_value enlarge_pipe(napi_env env, napi_callback_info info) {
  napi_value argument;
  size_t count = 1;
  uint32_t descriptor;
  TRY(NAPI(napi_get_cb_info)(env, info, &count, &argument, NULL, NULL));
  TRY(NAPI(napi_get_value_uint32)(env, argument, &descriptor));
#ifdef __linux__
  int size = fcntl((int)descriptor, GET_PIPE_SIZE);
  if (size > 0 && size < PIPE_BYTES) fcntl((int)descriptor, SET_PIPE_SIZE, PIPE_BYTES);
#endif
  return NULL;
}
