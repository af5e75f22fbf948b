#include "apps/web/errand.h"

#include "apps/web/routes.h"

#include <math.h>

enum { MAX_ERRANDS = 8 };

void errands_open(Errands *errands) {
    *errands = (Errands){0};
    monitor_init(&errands->monitor);
}

void errands_close(Errands *errands) {
    monitor_lock(&errands->monitor);
    errands->closed = true;
    while (errands->running > 0)
        monitor_wait(&errands->monitor, INFINITY);
    monitor_unlock(&errands->monitor);
}

void errands_free(Errands *errands) {
    monitor_free(&errands->monitor);
}

static void run_errand(void *context) {
    Errand *errand = context;
    Errands *all = errand->all;
    errand->reply = route_request(&errand->request);
    monitor_lock(&all->monitor); /* errand_start holds it until the connection is suspended */
    MHD_resume_connection(errand->connection);
    all->running--;
    monitor_wake_all(&all->monitor);
    monitor_unlock(&all->monitor);
}

bool errand_start(Errand *errand, Errands *all, struct MHD_Connection *connection,
                  const HttpRequest *request) {
    *errand = (Errand){all, {run_errand, errand, 0}, connection, *request, {0}};
    json_incref(request->reasons);
    monitor_lock(&all->monitor);
    bool started =
        !all->closed && all->running < MAX_ERRANDS && thread_start(&errand->thread, &(Fault){0});
    if (started) {
        all->running++;
        MHD_suspend_connection(connection);
    }
    monitor_unlock(&all->monitor);
    if (!started) {
        json_decref(request->reasons);
        errand->all = NULL;
    }
    return started;
}

HttpReply errand_finish(Errand *errand) {
    thread_join(&errand->thread);
    json_decref(errand->request.reasons);
    errand->all = NULL;
    return errand->reply;
}
