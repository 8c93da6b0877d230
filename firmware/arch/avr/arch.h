#pragma once

/// Constants stay in flash, and are read with LPM.
/// Spell an array out, as `const ROM word a[n]`: through an array typedef, gcc 5 places it in RAM but still uses LPM.
#define ROM __flash

/// In sum_of_terms.S.
#define ARCH_SUM_OF_TERMS

/// In formula.S.
#define ARCH_FORMULA_RUN

/// In swap.S.
#define ARCH_SWAP_MASKED
