/* libFuzzer's way in. FUZZ_TARGET names the reader. */
#include <stdlib.h>

#include "tests/support/fuzz_targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    const char *const target = getenv("FUZZ_TARGET");
    fuzz_reader(target ? target : "case-file", (Span){(const char *)bytes, length});
    return 0;
}
