/* Usage: scores ROWS SEED
 *
 * Prints rows faster than mleval reads them. Scores are uniform with 12 decimals, and each is its
 * row's chance of being positive, so the AUC tends to 5/6. */
#include "base/files.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROW_BYTES = sizeof "1,0.123456789012\n" - 1, BLOCK_ROWS = 4096, QUADS = 10000 };

int main(int argc, char **argv)
{
    static char quads[QUADS][sizeof "1234"], block[BLOCK_ROWS * ROW_BYTES];
    if (argc != 3)
        return 2;
    struct random random = random_start(strtoull(argv[2], NULL, 10), 0);
    for (unsigned i = 0; i < QUADS; i++)
        snprintf(quads[i], sizeof quads[i], "%04u", i);
    bool ok = write_fully(STDOUT_FILENO, text_of("actual,score\n"));
    for (uint64_t left = strtoull(argv[1], NULL, 10); ok && left;) {
        char *end = block;
        for (; left && end < block + sizeof block; left--) {
            uint64_t score = random_bits(&random);
            *end++ = (char)('0' + (random_bits(&random) < score));
            end = mempcpy(end, ",0.", 3);
            for (int i = 0; i < 3; i++, score *= QUADS)
                end = mempcpy(end, quads[(unsigned __int128)score * QUADS >> 64], 4);
            *end++ = '\n';
        }
        ok = write_fully(STDOUT_FILENO, text_between(block, end));
    }
    return ok ? 0 : 2;
}
