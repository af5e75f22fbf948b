/* What each path answers. All of this is thread-safe. */
#ifndef APPS_WEB_ROUTES_H
#define APPS_WEB_ROUTES_H

#include "apps/web/request.h"

/* These return NULL on a fault. api.c has the public ones... */
json_t *api_probe(const HttpRequest *request, Fault *fault);
json_t *api_map(const HttpRequest *request, Fault *fault);
json_t *api_tables(const HttpRequest *request, Fault *fault);
json_t *api_stats(const HttpRequest *request, Fault *fault);

/* ...and the rest change with the page. view.c: */
json_t *page_view(const HttpRequest *request, Fault *fault);
json_t *page_line(const HttpRequest *request, Fault *fault);
json_t *page_read(const HttpRequest *request, Fault *fault);

/* practice.c, setup.c and names.c: */
json_t *page_hint(const HttpRequest *request, Fault *fault);
json_t *page_studies(const HttpRequest *request, Fault *fault);
json_t *page_diagram(const HttpRequest *request, Fault *fault);
json_t *page_names(const HttpRequest *request, Fault *fault);

/* book.c. The request's body has the files. */
json_t *page_book(const HttpRequest *request, Fault *fault);
json_t *page_record(const HttpRequest *request, Fault *fault);

/* missing.c. The last two need a site with a builder. */
json_t *page_missing(const HttpRequest *request, Fault *fault);
json_t *page_progress(const HttpRequest *request, Fault *fault);
json_t *page_build(const HttpRequest *request, Fault *fault);
json_t *page_cancel(const HttpRequest *request, Fault *fault);

HttpReply chessdb_reply(const HttpRequest *request);

typedef enum {
    ACCESS_READ,  /* GET or HEAD */
    ACCESS_FORM,  /* those, or POST with more parameters in its body */
    ACCESS_FILE,  /* POST with a file for its body */
    ACCESS_BUILD, /* POST from the server's own page, with no body */
} RouteAccess;

RouteAccess route_access(const char *path);

/* Whether it may take seconds: it searches a whole table, or reviews a book. */
bool route_is_slow(const char *path);

/* Fills in the request's tables, for as long as it takes to answer. */
HttpReply route_request(HttpRequest *request);

#endif
