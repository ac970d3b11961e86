/* Hands a file to the fuzzer's target FUZZ_TARGET, and prints the processor's seconds and the peak
 * of memory in KiB. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/file.h"
#include "fuzz.h"

/* That of getrusage counts the parent's memory too. */
static long peak_memory(void)
{
    KWI_TEXT(status);
    kwi_file_read("/proc/self/status", SIZE_MAX, &status);
    const char *peak = strstr(kwi_text_string(&status), "VmHWM:");
    return peak ? strtol(peak + strlen("VmHWM:"), NULL, 10) : 0;
}

int main(int count, char **words)
{
    KWI_TEXT(input);
    LLVMFuzzerInitialize(&count, &words);
    if (count != 2 || kwi_file_read(words[1], SIZE_MAX, &input))
        return EXIT_FAILURE;
    const clock_t start = clock();
    LLVMFuzzerTestOneInput((const uint8_t *)input.data, input.size);
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("%g %ld\n", seconds, peak_memory());
    return EXIT_SUCCESS;
}
