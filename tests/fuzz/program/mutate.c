/* Changed bytes seldom leave JSON or YAML well-formed. So every other mutation replaces one whole
 * item, by an extreme value or by another item of the input. */
#include <string.h>

#include "base/random.h"
#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

static const char *const extremes[] = {"",
                                       "0",
                                       "1",
                                       "-1",
                                       "3",
                                       "0.5",
                                       "65536",
                                       "2147483647",
                                       "-2147483648",
                                       "4294967296",
                                       "1125899906842624",
                                       "9223372036854775807",
                                       "-9223372036854775808",
                                       "1e308",
                                       "-1e308",
                                       "5e-324",
                                       "nan",
                                       "inf",
                                       "null",
                                       "true",
                                       "x",
                                       "\"\"",
                                       "[]",
                                       "{}",
                                       "[[]]",
                                       "[null]",
                                       "[0, 0]",
                                       "{\"x\": 1}"};

typedef struct item {
    const uint8_t *first;
    size_t length;
} item;

static bool is_in_word(uint8_t byte)
{
    return byte > ' ' && !strchr("\"'()[]{},:;=*/<>", byte);
}

/* A word or a number, or all that brackets or quotes hold, with them. */
static item draw_item(const uint8_t *bytes, size_t size, kwi_random *random)
{
    size_t first = kwi_random_below(random, size), end = first + 1;
    if (is_in_word(bytes[first])) {
        while (first && is_in_word(bytes[first - 1]))
            first--;
        while (end < size && is_in_word(bytes[end]))
            end++;
    } else if (bytes[first] == '"') {
        while (end < size && bytes[end++] != '"')
            continue;
    } else if (bytes[first] && strchr("([{", bytes[first])) {
        for (int depth = 1; depth && end < size; end++)
            depth += (strchr("([{", bytes[end]) != NULL) - (strchr(")]}", bytes[end]) != NULL);
    }
    return (item){bytes + first, end - first};
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    kwi_random random = {seed};
    if (!size || kwi_random_below(&random, 2))
        return LLVMFuzzerMutate(bytes, size, room);
    const item old = draw_item(bytes, size, &random), other = draw_item(bytes, size, &random);
    KWI_TEXT(changed);
    kwi_text_append(&changed, bytes, (size_t)(old.first - bytes));
    if (kwi_random_below(&random, 3))
        kwi_text_add(&changed, extremes[kwi_random_below(&random, KWI_COUNT(extremes))]);
    else
        kwi_text_append(&changed, other.first, other.length);
    kwi_text_append(&changed, old.first + old.length,
                    size - (size_t)(old.first - bytes) - old.length);
    size = KWI_MIN(changed.size, room);
    memcpy(bytes, kwi_text_string(&changed), size);
    return size;
}
