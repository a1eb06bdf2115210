#include "binding/file_run.h"

#ifdef _WIN32

/* Node's descriptors belong to its own C library there. */
bool file_run_open(file_run *run, const file_spot *in, const file_spot *out, double length) {
  (void)run, (void)in, (void)out, (void)length;
  return false;
}

int file_run_convert(file_run *run, request *request, void *state, uint8_t *out, size_t out_length, uint8_t *in,
                     size_t in_length) {
  (void)run, (void)request, (void)state, (void)out, (void)out_length, (void)in, (void)in_length;
  return STATUS_REFUSED;
}

void file_run_close(file_run *run) { (void)run; }

#else

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_count(double value, double limit) { return value >= 0 && value < limit; }

/* A copy, since the caller's may be closed and its number given to another file while a thread is at work. */
static int own_descriptor(const file_spot *spot) {
  struct stat found;
  if (!is_count(spot->descriptor, 0x1p31) || !is_count(spot->position, 0x1p53)) return -1;
  if (fstat((int)spot->descriptor, &found) != 0 || !S_ISREG(found.st_mode)) return -1;
  return (double)found.st_ino == spot->inode ? fcntl((int)spot->descriptor, F_DUPFD_CLOEXEC, 3) : -1;
}

bool file_run_open(file_run *run, const file_spot *in, const file_spot *out, double length) {
  *run = (file_run){.in = own_descriptor(in), .out = own_descriptor(out)};
  if (run->in < 0 || run->out < 0 || !is_count(length, 0x1p53)) {
    file_run_close(run);
    return false;
  }
  run->in_position = (uint64_t)in->position, run->out_position = (uint64_t)out->position;
  run->length = (uint64_t)length;
  return true;
}

/* Returns STATUS_DONE once all of it has been moved. */
static int transfer(bool writes, int descriptor, uint8_t *bytes, size_t length, uint64_t *position) {
  while (length > 0) {
    ssize_t moved = writes ? pwrite(descriptor, bytes, length, (off_t)*position)
                           : pread(descriptor, bytes, length, (off_t)*position);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return moved < 0 ? -errno : writes ? -EIO : STATUS_CUT_SHORT;
    bytes += moved, length -= (size_t)moved, *position += (uint64_t)moved;
  }
  return STATUS_DONE;
}

int file_run_convert(file_run *run, request *request, void *state, uint8_t *out, size_t out_length, uint8_t *in,
                     size_t in_length) {
  size_t piece = request->in_length;
  if (piece == 0 || piece > in_length || run->length % piece != 0) return STATUS_REFUSED;
  int result = STATUS_DONE;
  for (uint64_t done = 0; done < run->length && result == STATUS_DONE; done += piece) {
    result = transfer(false, run->in, in, piece, &run->in_position);
    if (result == STATUS_DONE) result = (int)checked_call(request, state, out, out_length, in, in_length);
    if (result == STATUS_DONE) result = transfer(true, run->out, out, request->out_length, &run->out_position);
    request->first_chunk += request->good_chunks;
  }
  return result;
}

void file_run_close(file_run *run) {
  if (run->in >= 0) close(run->in);
  if (run->out >= 0) close(run->out);
}

#endif
