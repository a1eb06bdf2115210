/* Gives a name to a file that Linux opened without one (O_TMPFILE). Node's own `link` cannot: it follows no symbolic
 * link. */
#include "binding/addon.h"

#ifdef __linux__

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  char text[sizeof "/proc/self/fd/4294967295"];
} proc_path;

/* False if /proc is missing, or the descriptor is not an unnamed regular file. */
static bool find_unnamed(napi_env env, napi_value descriptor, proc_path *path) {
  uint32_t index;
  struct stat found;
  if (NAPI(napi_get_value_uint32)(env, descriptor, &index) != napi_ok) return false;
  snprintf(path->text, sizeof path->text, "/proc/self/fd/%lu", (unsigned long)index);
  return stat(path->text, &found) == 0 && S_ISREG(found.st_mode) && found.st_nlink == 0;
}

/* A path is a Uint8Array that ends in a zero byte. Null for anything else. */
static const char *get_path(napi_env env, napi_value value) {
  uint8_t *bytes = NULL;
  size_t length = 0;
  return get_bytes(env, value, &bytes, &length) && length > 0 && bytes[length - 1] == 0 ? (const char *)bytes : NULL;
}

static bool link_to(const proc_path *file, const char *path) {
  return linkat(AT_FDCWD, file->text, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* A link replaces no file, so an existing one is replaced by way of `spare`. Both steps are in one call, so that a
 * worker thread cannot be ended between them. */
static int put_in_place(const proc_path *file, const char *path, const char *spare) {
  if (link_to(file, path)) return 0;
  if (errno != EEXIST || !link_to(file, spare)) return -errno;
  if (rename(spare, path) == 0) return 0;
  int failure = errno;
  unlink(spare);
  return -failure;
}

napi_value can_name_file(napi_env env, napi_callback_info info) {
  napi_value descriptor;
  size_t count = 1;
  proc_path file;
  TRY(NAPI(napi_get_cb_info)(env, info, &count, &descriptor, NULL, NULL));
  return number(env, find_unnamed(env, descriptor, &file));
}

napi_value name_file(napi_env env, napi_callback_info info) {
  napi_value arguments[3];
  size_t count = 3;
  proc_path file;
  TRY(NAPI(napi_get_cb_info)(env, info, &count, arguments, NULL, NULL));
  const char *path = get_path(env, arguments[1]), *spare = get_path(env, arguments[2]);
  if (path == NULL || spare == NULL || !find_unnamed(env, arguments[0], &file)) return number(env, -EINVAL);
  return number(env, put_in_place(&file, path, spare));
}

#else

napi_value can_name_file(napi_env env, napi_callback_info info) {
  (void)info;
  return number(env, false);
}

napi_value name_file(napi_env env, napi_callback_info info) {
  (void)info;
  return number(env, -1);
}

#endif
