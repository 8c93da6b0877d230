#pragma once

/// What the apps over ecc.h share. They are built once for each curve; the hash is chosen by linking.

#include <stddef.h>

#include "io.h"

#define LONGEST_DIGEST 32

/// Hashes all that the host port has to give, and returns the digest's size.
size_t digest_message(uint8_t* digest);

/// Between the host's little-endian numbers and the library's big-endian ones.
void reverse_bytes(uint8_t* bytes, uint_fast8_t size);

#define REVERSE(array) reverse_bytes(array, sizeof(array))
