/* HTTP: listens, takes in the requests that are admitted, and hands them to the routes. */
#ifndef APPS_WEB_SERVER_H
#define APPS_WEB_SERVER_H

#include "apps/web/errand.h"
#include "apps/web/request.h"

enum { URL_SIZE = 128 };

typedef struct {
    struct MHD_Daemon *daemon;
    char url[URL_SIZE];
    const Site *site;
    Errands errands;
} Server;

/* Serves `site`, which must outlive the server, on threads of its own. `host` is an IPv4 or IPv6
 * address; port 0 stands for any free one. */
bool server_start(Server *server, Site *site, const char *host, int port, Fault *fault);

/* Waits for the requests that are being answered. */
void server_stop(Server *server);

#endif
