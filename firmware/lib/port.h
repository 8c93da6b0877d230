#pragma once

/// The two devices that every platform has. The build defines their addresses.

#include "status.h"
#include "word.h"

// An ISA whose devices are not in its ordinary address space declares these registers in its arch.h.
#ifndef HOST_EXIT
#define DEVICE(type, address) (*(volatile type*)(address))

#define HOST_EXIT DEVICE(uint8_t, HOST_PORT_BASE + 0)
#define HOST_REJECT DEVICE(uint8_t, HOST_PORT_BASE + 1)
#define HOST_CONSOLE DEVICE(uint8_t, HOST_PORT_BASE + 2)
#define HOST_INPUT DEVICE(uint8_t, HOST_PORT_BASE + 3)
#define HOST_STATUS DEVICE(uint8_t, HOST_PORT_BASE + 4)

/// Each read gives a fresh word.
#define RANDOM_DATA DEVICE(word, RANDOM_BASE)
#endif

/// Ends the run, as a success or as a refusal.
static inline _Noreturn void host_finish(status outcome) {
  if (outcome == status_ok) {
    HOST_EXIT = 0;
  } else {
    HOST_REJECT = outcome;
  }
  for (;;) {
  }
}

/// Ends the run, if the outcome is a refusal.
static inline void host_require(status outcome) {
  if (outcome != status_ok) {
    host_finish(outcome);
  }
}
