/* Which process this is, in a form that other processes can check, here or on another machine. */
#ifndef PLATFORM_IDENTITY_H
#define PLATFORM_IDENTITY_H

#include <stdint.h>

typedef struct {
    uint64_t machine; /* the same for processes that can see each other; 0 if it is not known */
    uint64_t number;
    uint64_t start; /* tells it from a later process that is given the same number */
} ProcessIdentity;

ProcessIdentity identity_of_this_process(void);

typedef enum { PROCESS_ALIVE, PROCESS_ENDED, PROCESS_OUT_OF_SIGHT } ProcessState;

/* For a process of this machine. */
ProcessState identity_look_up(ProcessIdentity process);

#endif
