/* A guard against two faults in NVIDIA's assembler, which CUDA and NVIDIA's OpenCL both use.
 *
 * 1. Where a kernel tests several single bits of one word, the assembler loads up to seven
 * conditions from a byte at once, with the instruction R2P. It may then move an instruction that
 * depends on one condition past an R2P that replaces it:
 *
 *     R2P PR, R8, 0x3e         P5 is bit 5
 *     R2P PR, R8.B1, 0x7d      P5 is bit 13
 *     @!P5 IADD3 R65, ...      belongs to the branch on bit 5
 *
 * Versions 12.9 to 13.5 do so at every level of optimisation but 0. The machine code does not tell
 * which bit an instruction was meant to follow, so any R2P is suspect. The cure is cheap: if the
 * PTX reads each mask from constant memory, the assembler cannot see that it is a single bit.
 *
 * 2. From sm_90 on, one instruction clamps an integer to 0..n. The assembler lets that instruction
 * also answer a later test of the result for equality, and the answer is wrong:
 *
 *     i = max(min(at, 99), 0);  is_last = i == 99;        VIMNMX.RELU R5, P0, P0, R7, 0x63
 *
 * It does not do so if the zero comes from constant memory. */
#ifndef KWI_ASSEMBLER_H
#define KWI_ASSEMBLER_H

#include "base/text.h"

typedef enum kwi_suspicion {
    KWI_SOUND,
    KWI_R2P_BESIDE_SPILLS, /* only in functions that also save conditions in a register, with P2R */
    KWI_SUSPECT,
} kwi_suspicion;

/* Looks through a cubin for sm_70 or later. One that cannot be read counts as the worst. */
kwi_suspicion kwi_cubin_examine(const kwi_text *cubin);

typedef struct kwi_hidden {
    size_t masks, zeros;
} kwi_hidden;

/* Appends the PTX with its single-bit masks and the zeros of its clamps hidden. With `tests_alone`,
 * only those whose result is compared. The caller checks the text's status. */
kwi_hidden kwi_ptx_hide_constants(const char *ptx, bool tests_alone, kwi_text *hidden);

/* For where the machine code cannot be read: whether what `tests_alone` hid could bring on a fault.
 */
static inline bool kwi_hidden_is_suspect(kwi_hidden count)
{
    return count.masks >= 2 || count.zeros;
}

/* Where a PTX module's declarations start, after its version, its target and its size of address.
 */
const char *kwi_ptx_body(const char *ptx);

#endif
