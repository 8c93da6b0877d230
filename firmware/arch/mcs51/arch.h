#pragma once

/// Constants stay in the code space, and are read with MOVC.
#define ROM __code

// The devices are special function registers, which no pointer reaches.
__sfr __at(HOST_PORT_BASE + 0) host_exit;
__sfr __at(HOST_PORT_BASE + 1) host_reject;
__sfr __at(HOST_PORT_BASE + 2) host_console;
__sfr __at(HOST_PORT_BASE + 3) host_input;
__sfr __at(HOST_PORT_BASE + 4) host_status;
__sfr __at(RANDOM_BASE) random_data;

#define HOST_EXIT host_exit
#define HOST_REJECT host_reject
#define HOST_CONSOLE host_console
#define HOST_INPUT host_input
#define HOST_STATUS host_status
#define RANDOM_DATA random_data
