#include "platform/shell.h"

#include "platform/windows/win32.h"

#include <objbase.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

/* cmd and PowerShell agree only on double quotes, which no path holds. A backslash at the end would
 * escape the closing one, so it gives way to the other slash. */
void print_shell_path(FILE *out, const char *path) {
    int length = (int)strlen(path);
    if (length > 0 && !strpbrk(path, " !#$%&'(),;=@[]^`{}"))
        fputs(path, out);
    else if (length > 0 && path[length - 1] == '\\')
        fprintf(out, "\"%.*s/\"", length - 1, path);
    else
        fprintf(out, "\"%s\"", path);
}

bool open_in_browser(const char *url, Fault *fault) {
    /* The shell may hand the work to an extension that needs COM. */
    CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    wchar_t *wide = widen(url);
    SHELLEXECUTEINFOW request = {.cbSize = sizeof request,
                                 .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                                 .lpFile = wide,
                                 .nShow = SW_SHOWNORMAL};
    bool opened = (wide && ShellExecuteExW(&request)) ||
                  FAIL_LAST_ERROR(fault, "cannot start a browser for %s: %s", url);
    free(wide);
    return opened;
}
