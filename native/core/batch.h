/* A batch: many messages in one request, worked on in place. Each has a record, and a table of entries follows the
 * last record. The table is public. */
#pragma once

#include "core/algorithm.h"

typedef struct {
  uint32_t at, length; /* of the message's data, inside its record */
  uint32_t second_length, flags;
} entry;

_Static_assert(sizeof(entry) == 4 * ENTRY_WORDS, "JavaScript writes the table");

typedef struct {
  uint8_t *records, *table;
  size_t count;
} batch;

/* The bytes of a record before and after `at`. */
typedef struct {
  uint64_t before, after;
} record_size;

INLINE entry entry_at(const batch *batch, size_t index) {
  entry found;
  copy_bytes(&found, batch->table + index * sizeof(entry), sizeof found);
  return found;
}

/* False unless every record lies after the one before it, and before the table. */
INLINE bool find_batch(batch *found, record_size (*size_of)(const job *, entry), const job *job, uint8_t *out,
                       const uint8_t *in) {
  size_t length = job->request->in_length, count = job->request->entry_count;
  if (out != in || job->request->out_length != length || count > length / sizeof(entry)) return false;
  size_t table_at = length - count * sizeof(entry);
  *found = (batch){out, out + table_at, count};
  uint64_t end = 0;
  for (size_t i = 0; i < count; i++) {
    entry entry = entry_at(found, i);
    record_size size = size_of(job, entry);
    if (entry.at < end + size.before) return false;
    end = entry.at + size.after;
  }
  return end <= table_at;
}
