/* Answers that may take long are worked out on threads of their own. Each of the server's threads
 * has many connections, and they would all have to wait. */
#ifndef APPS_WEB_ERRAND_H
#define APPS_WEB_ERRAND_H

#include "apps/web/request.h"

#include <microhttpd.h>

typedef struct {
    Monitor monitor;
    int running;
    bool closed;
} Errands;

/* It starts zeroed, and must stay in place until errand_finish. */
typedef struct {
    Errands *all; /* NULL unless it is under way */
    Thread thread;
    struct MHD_Connection *connection;
    HttpRequest request;
    HttpReply reply;
} Errand;

void errands_open(Errands *errands);

/* Waits for those that are running, and starts no more: libmicrohttpd cannot stop before that. */
void errands_close(Errands *errands);
void errands_free(Errands *errands);

/* Suspends the connection until the reply is ready, and libmicrohttpd then calls its handler again.
 * False if no thread is to be had: the caller then answers by itself. */
bool errand_start(Errand *errand, Errands *all, struct MHD_Connection *connection,
                  const HttpRequest *request);

HttpReply errand_finish(Errand *errand);

#endif
