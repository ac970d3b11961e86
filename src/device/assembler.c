/* Finds suspect instructions in a cubin, and rewrites PTX so that the assembler has no use for
 * them. */
#include "device/assembler.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From sm_70 on, an instruction has 16 bytes, and its lowest nine bits say what it does. */
enum {
    INSTRUCTION_BYTES = 16,
    OPCODE_MASK = 0x1ff,
    OPCODE_P2R = 0x003,
    OPCODE_R2P = 0x004,
    OPCODE_VIMNMX = 0x048
};

/* Bit 76 makes it a clamp. Bits 81 to 86 name the two conditions that it sets, or else are all 1.
 */
static bool is_clamp_with_test(const unsigned char *instruction)
{
    return instruction[9] & 0x10 && (instruction[10] & 0x7e) != 0x7e;
}

static kwi_suspicion search_function(const unsigned char *code, size_t size)
{
    bool has_r2p = false, has_p2r = false;
    for (size_t at = 0; at + INSTRUCTION_BYTES <= size; at += INSTRUCTION_BYTES) {
        const int opcode = (code[at] | code[at + 1] << 8) & OPCODE_MASK;
        if (opcode == OPCODE_VIMNMX && is_clamp_with_test(code + at))
            return KWI_SUSPECT;
        has_r2p |= opcode == OPCODE_R2P;
        has_p2r |= opcode == OPCODE_P2R;
    }
    return !has_r2p ? KWI_SOUND : has_p2r ? KWI_R2P_BESIDE_SPILLS : KWI_SUSPECT;
}

static bool holds(const kwi_text *cubin, uint64_t offset, uint64_t size)
{
    return offset <= cubin->size && size <= cubin->size - offset;
}

kwi_suspicion kwi_cubin_examine(const kwi_text *cubin)
{
    Elf64_Ehdr header;
    if (cubin->size < sizeof header || memcmp(cubin->data, ELFMAG, SELFMAG) != 0)
        return KWI_SUSPECT;
    memcpy(&header, cubin->data, sizeof header);
    if (!holds(cubin, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr)))
        return KWI_SUSPECT;
    kwi_suspicion worst = KWI_SOUND;
    for (size_t i = 0; i < header.e_shnum; i++) {
        Elf64_Shdr section;
        memcpy(&section, cubin->data + header.e_shoff + i * sizeof section, sizeof section);
        if (section.sh_type != SHT_PROGBITS || !(section.sh_flags & SHF_EXECINSTR))
            continue;
        const kwi_suspicion use =
            holds(cubin, section.sh_offset, section.sh_size)
                ? search_function((const unsigned char *)cubin->data + section.sh_offset,
                                  section.sh_size)
                : KWI_SUSPECT;
        worst = KWI_MAX(worst, use);
    }
    return worst;
}

const char *kwi_ptx_body(const char *ptx)
{
    const char *last = strstr(ptx, ".address_size");
    return last ? strchrnul(last, '\n') : ptx;
}

/* A line such as "and.b32 %r7, %r3, 32;", whose constant has one bit set. */
typedef struct masking {
    char width[3], result[32], word[32];
    int bit;
} masking;

static bool read_masking(const char *line, size_t length, masking *found)
{
    char copy[128], number[24], *end = NULL;
    kwi_format(copy, sizeof copy, "%.*s", (int)length, line);
    if (sscanf(copy, " and.b%2[0-9] %31[^, \t] , %31[^, \t] , %23[^;]", found->width, found->result,
               found->word, number) != 4)
        return false;
    /* The highest bit is written as a negative number. */
    const uint64_t all = UINT64_MAX >> (*found->width == '1' ? 48 : *found->width == '3' ? 32 : 0);
    const uint64_t mask = strtoull(number, &end, 0) & all;
    found->bit = mask ? __builtin_ctzll(mask) : 0;
    return !*end && __builtin_popcountll(mask) == 1 && strchr(copy, ';');
}

/* A line such as "max.s32 %r7, %r3, 0;". */
static bool read_clamping(const char *line, size_t length, masking *found)
{
    char copy[128];
    int end = 0;
    kwi_format(copy, sizeof copy, "%.*s", (int)length, line);
    return sscanf(copy, " max.s32 %31[^, \t] , %31[^, \t] , 0 ;%n", found->result, found->word,
                  &end) == 2 &&
           end;
}

/* Whether a later instruction of the function that starts with `test` reads the register. */
static bool is_compared(const char *rest, const char *name, const char *test)
{
    const char *end = strstr(rest, "\n}");
    const size_t length = strlen(name);
    end = end ? end : rest + strlen(rest);
    for (const char *use = rest; (use = memmem(use, (size_t)(end - use), name, length));
         use += length) {
        const char *line = use;
        while (line > rest && line[-1] != '\n')
            line--;
        if (strchr(",;", use[length]) && kwi_starts_with(line + strspn(line, " \t"), test))
            return true;
    }
    return false;
}

kwi_hidden kwi_ptx_hide_constants(const char *ptx, bool tests_alone, kwi_text *hidden)
{
    const char *line = kwi_ptx_body(ptx);
    kwi_text_append(hidden, ptx, (size_t)(line - ptx));
    /* The host could change a visible variable, so the assembler must not assume its values. */
    kwi_text_add(hidden, "\n.visible .const .align 8 .b64 kw_single_bits[65] = {1");
    for (int bit = 1; bit < 64; bit++)
        kwi_text_printf(hidden, ", 0x%llx", 1ULL << bit);
    kwi_text_add(hidden, ", 0};");

    kwi_hidden count = {0};
    for (const char *next; *line; line = next) {
        next = strchrnul(line + 1, '\n');
        const size_t length = (size_t)(next - line);
        masking found;
        if (read_masking(line, length, &found) &&
            (!tests_alone || is_compared(next, found.result, "setp."))) {
            kwi_text_printf(hidden,
                            "\n\t{ .reg .b%s kw_mask; ld.const.b%s kw_mask, [kw_single_bits+%d]; "
                            "and.b%s %s, %s, kw_mask; }",
                            found.width, found.width, 8 * found.bit, found.width, found.result,
                            found.word);
            count.masks++;
        } else if (read_clamping(line, length, &found) &&
                   (!tests_alone || is_compared(next, found.result, "setp.eq") ||
                    is_compared(next, found.result, "setp.ne"))) {
            kwi_text_printf(hidden,
                            "\n\t{ .reg .b32 kw_zero; ld.const.b32 kw_zero, [kw_single_bits+512]; "
                            "max.s32 %s, %s, kw_zero; }",
                            found.result, found.word);
            count.zeros++;
        } else {
            kwi_text_append(hidden, line, length);
            continue;
        }
        /* Inline assembly may have more on its line. */
        next = strchr(line, ';') + 1;
    }
    return count;
}
