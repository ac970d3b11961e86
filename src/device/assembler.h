/* A guard against a fault in NVIDIA's assembler, which CUDA and NVIDIA's OpenCL both use.
 *
 * Where a kernel tests several single bits of one word, the assembler loads up to seven conditions
 * from a byte at once, with the instruction R2P. It may then move an instruction that depends on
 * one condition past an R2P that replaces it:
 *
 *     R2P PR, R8, 0x3e         P5 is bit 5
 *     R2P PR, R8.B1, 0x7d      P5 is bit 13
 *     @!P5 IADD3 R65, ...      belongs to the branch on bit 5
 *
 * Versions 12.9 to 13.5 do so at every level of optimisation but 0. The machine code does not tell
 * which bit an instruction was meant to follow, so any R2P is suspect. The cure is cheap: if the
 * PTX reads each mask from constant memory, the assembler cannot see that it is a single bit. */
#ifndef KWI_ASSEMBLER_H
#define KWI_ASSEMBLER_H

#include "base/text.h"

typedef enum kwi_r2p_use {
    KWI_NO_R2P,
    KWI_R2P_BESIDE_SPILLS, /* only in functions that also save conditions in a register, with P2R */
    KWI_R2P_OF_DATA,
} kwi_r2p_use;

/* Looks through a cubin for sm_70 or later. One that cannot be read counts as the worst. */
kwi_r2p_use kwi_cubin_find_r2p(const kwi_text *cubin);

/* Appends the PTX with its single-bit masks hidden, and returns how many it hid. With
 * `tests_alone`, those are the masks whose result is compared. The caller checks the text's status.
 */
size_t kwi_ptx_hide_masks(const char *ptx, bool tests_alone, kwi_text *hidden);

/* Where a PTX module's declarations start, after its version, its target and its size of address.
 */
const char *kwi_ptx_body(const char *ptx);

#endif
