#pragma once

/// There is one address space, so constants need no qualifier.
#define ROM

/// In multiply.S and multiply_mulacc.S.
#define ARCH_SUM_OF_TERMS
