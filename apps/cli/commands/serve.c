#include "apps/common/format.h"
#include "apps/common/language/reason.h"
#include "apps/common/language/say.h"
#include "apps/common/options.h"
#include "apps/common/report.h"
#include "apps/web/server.h"
#include "platform/paths.h"
#include "platform/shell.h"
#include "study/records/decode.h"

#include <stdlib.h>

enum { DEFAULT_PORT = 8090, MAX_PORT = 65535, DEFAULT_MAX_POSITIONS = 1000000000 };

static void announce(const Site *site, const Server *server, const char *url, size_t count) {
    if (site->call->json) {
        json_print_line(json_pack("{ss sI}", "url", server->url, "tables", (json_int_t)count));
        return;
    }
    say(stdout, count == 1 ? "Serving %zu table at %s\n" : "Serving %zu tables at %s\n", count,
        url);
    if (site->builder)
        say(stdout, "The page may build tables of up to %s positions.\n",
            COUNT_TEXT(site->builder->max_positions));
    else if (count == 0)
        say(stdout,
            "Make some with 'xqtb gen', or start again with --generate or with -d and a folder.\n");
    say(stdout, "Press Ctrl-C to stop.\n");
    fflush(stdout);
}

static bool serve_until_stopped(Site *site, Fault *fault) {
    long port = DEFAULT_PORT;
    if (!option_number(site->call, "port", 0, MAX_PORT, &port, fault))
        return false;
    const char *host = option_value(site->call, "host");
    size_t count = tables_count(site->shelf->latest->tables);
    hold_stop_requests();
    Server server;
    host = host ? host : "127.0.0.1";
    bool opens = option_given(site->call, "open");
    bool any_port_will_do = opens && !option_given(site->call, "port");
    if (!server_start(&server, site, host, (int)port, fault) &&
        !(any_port_will_do && server_start(&server, site, host, 0, fault)))
        return false;
    /* Unless a language is asked for, the page goes by its user's last choice, or the browser's. */
    char url[sizeof server.url + sizeof "?lang=zh"];
    snprintf(url, sizeof url, "%s%s", server.url,
             !option_given(site->call, "lang") ? ""
             : speaking_chinese()              ? "?lang=zh"
                                               : "?lang=en");
    announce(site, &server, url, count);
    Fault cause;
    if (opens && !open_in_browser(url, &cause))
        say(stderr, "Open %s in a browser yourself: %s\n", url, REASON_TEXT(&cause));
    await_stop_request();
    server_stop(&server);
    return true;
}

static bool serve_folders(const Invocation *call, Fault *fault) {
    uint64_t max_positions = DEFAULT_MAX_POSITIONS;
    const char *encoding = option_value(call, "encoding");
    if (!option_max_positions(call, &max_positions, fault) ||
        (encoding && !encoding_is_known(encoding, fault)))
        return false;
    if (option_given(call, "max-positions") && !option_given(call, "generate"))
        return FAIL(fault, FAULT_INPUT,
                    "--max-positions limits --generate, so it needs that option");
    Shelf shelf;
    if (!shelf_open(&shelf, call, fault))
        return false;
    Builder builder;
    builder_init(&builder, &shelf, max_positions);
    Site site = {call, &shelf, option_given(call, "generate") ? &builder : NULL};
    bool served = serve_until_stopped(&site, fault);
    builder_free(&builder);
    shelf_close(&shelf);
    return served;
}

/* The page's reader may be in any working folder, so it is told the folders' full names. */
static bool serve_in_full(const Invocation *call, Fault *fault) {
    char **folders = calloc((size_t)call->folder_count, sizeof *folders);
    if (!folders)
        return FAIL_MEMORY(fault);
    bool ok = true;
    for (int i = 0; ok && i < call->folder_count; i++) {
        folders[i] = path_in_full(call->folders[i]);
        ok = folders[i] ||
             FAIL_ERRNO(fault, "cannot find the full name of %s: %s", call->folders[i]);
    }
    Invocation in_full = *call;
    in_full.folders = (const char **)folders;
    ok = ok && serve_folders(&in_full, fault);
    for (int i = 0; i < call->folder_count; i++)
        free(folders[i]);
    free(folders);
    return ok;
}

static ExitCode run_serve(const Invocation *call) {
    Fault fault;
    return serve_in_full(call, &fault) ? EXIT_DONE : report_fault(call, &fault);
}

const Command serve_command = {
    .name = "serve",
    .summary = "Explore the tables on a board in the browser",
    .help =
        "Serves a page with a board, on which you can set up positions, see the value of every "
        "move, map a piece's points, practise against the tables and read books. Programs can ask "
        "/api/probe?fen= for the answer of 'probe --json --moves', and clients of chessdb.cn "
        "can use /chessdb.php.\n\n"
        "It serves no file from disk, writes none without --generate, and runs until it is "
        "interrupted. Tables that are added to its folders are seen at once.",
    .options =
        (const Option[]){
            {"port", 0, "N", "listen on this port (default 8090); 0 takes any free one"},
            {"host", 0, "ADDRESS", "listen on this IP address (default 127.0.0.1)"},
            {"open", 0, NULL, "open the page in the browser, on another port if 8090 is taken"},
            {"generate", 0, NULL, "let the page build the tables that are missing"},
            {"max-positions", 0, "N", "the largest table that it may build (default: 1e9 a side)"},
            OPTION_MOVE_LIMIT,
            OPTION_ENCODING,
            OPTION_SCRIPT,
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb serve", "then open http://127.0.0.1:8090/"},
            {"xqtb serve --generate", "start with no tables, and build them as you go"},
            {"xqtb serve --host 0.0.0.0", "let a phone, or anyone else on the network, connect"},
            {0},
        },
    .run = run_serve,
};
