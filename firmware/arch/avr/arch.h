#pragma once

/// Constants stay in flash, and are read with LPM.
#define ROM __flash
