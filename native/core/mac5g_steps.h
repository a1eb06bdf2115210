/* The steps that NCA4 and NCA5 share: all but the key and the start. The including file defines `state`, with a mac5g
 * called `mac`, and XOR_KEYSTREAM, which names its cipher's convert_function. */
#pragma once

#include "core/mac5g.h"
#include "core/two_passes.h"

static void absorb_aad(const job *job, const uint8_t *in, size_t length) {
  mac5g *mac = &((state *)job->state)->mac;
  mac5g_absorb(mac, job, &mac->aad_bits_left, in, length);
}

static void absorb_text(const job *job, const uint8_t *in, size_t length) {
  mac5g *mac = &((state *)job->state)->mac;
  mac5g_absorb(mac, job, &mac->text_bits_left, in, length);
}

static void convert(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  convert_and_authenticate(XOR_KEYSTREAM, absorb_text, job, out, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) { mac5g_finish(&((state *)job->state)->mac, job, out); }

/* The members of an algorithm's initialiser. */
#define MAC5G_STEPS .absorb = absorb_aad, .encrypt = convert, .decrypt = convert, .tag = tag
