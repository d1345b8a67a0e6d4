#include "Rts.h"
#include <signal.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

/* Called first in each forked runner. */
void samewise_become_runner(void) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  /* A major collection would copy all of GHC's heap, and pass for an input that hangs. */
  oldest_gen->max_blocks = oldest_gen->n_blocks + oldest_gen->n_large_blocks + (256 << 20) / BLOCK_SIZE;
}
