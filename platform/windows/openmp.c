/* MinGW's libgomp neither spins nor binds, and its threads get the stack that the program was
 * linked with. So there is nothing to set or to undo. */
#include "platform/openmp.h"

void openmp_restore_environment(void) {}

void openmp_unbind(void) {}

/* Windows has no limit on threads but that of memory. */
int openmp_spare_threads(int wanted) {
    return wanted;
}
