#include "base/hash.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "base/text.h"

void kwi_hash_bytes(kwi_hash *hash, const void *bytes, size_t size)
{
    const XXH128_hash_t item = XXH3_128bits(bytes, size);
    const uint64_t both[] = {hash->low, hash->high, item.low64, item.high64};
    const XXH128_hash_t folded = XXH3_128bits(both, sizeof both);
    *hash = (kwi_hash){folded.low64, folded.high64};
}

void kwi_hash_string(kwi_hash *hash, const char *string)
{
    kwi_hash_bytes(hash, string, strlen(string));
}

void kwi_hash_integer(kwi_hash *hash, int64_t value)
{
    kwi_hash_bytes(hash, &value, sizeof value);
}

kwi_label kwi_hash_label(kwi_hash hash)
{
    kwi_label label;
    kwi_format(label.text, sizeof label.text, "%016" PRIx64 "%016" PRIx64, hash.high, hash.low);
    return label;
}

bool kwi_is_hash_label(const char *text, const char *suffix)
{
    return strspn(text, "0123456789abcdef") == KWI_HASH_DIGITS &&
           strcmp(text + KWI_HASH_DIGITS, suffix) == 0;
}
