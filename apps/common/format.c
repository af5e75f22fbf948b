#include "apps/common/format.h"

#include <inttypes.h>

char *format_count(uint64_t count, char text[FIGURE_SIZE]) {
    char digits[FIGURE_SIZE];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    char *end = text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    *end = '\0';
    return text;
}

/* Small amounts keep one decimal, so that two figures are always shown. */
static char *format_amount(double amount, char text[FIGURE_SIZE]) {
    snprintf(text, FIGURE_SIZE, "%.*f", amount < 9.95 ? 1 : 0, amount);
    return text;
}

char *format_seconds(double seconds, char text[FIGURE_SIZE]) {
    const double minute = 60;
    const double hour = 60 * minute;
    const double day = 24 * hour;
    const double year = 365.25 * day;
    if (seconds < 100)
        return say_into(text, FIGURE_SIZE, "%s s",
                        format_amount(seconds > 0 && seconds < 0.1 ? 0.1 : seconds, text));
    if (seconds < 100 * minute)
        return say_into(text, FIGURE_SIZE, "%s min", format_amount(seconds / minute, text));
    if (seconds < 2 * day)
        return say_into(text, FIGURE_SIZE, "%s h", format_amount(seconds / hour, text));
    if (seconds < 2 * year)
        return say_into(text, FIGURE_SIZE, "%s days", format_amount(seconds / day, text));
    return say_into(text, FIGURE_SIZE, "%s years", format_amount(seconds / year, text));
}

char *kinds_text(unsigned kinds, char text[KINDS_TEXT_SIZE]) {
    int length = 0;
    text[0] = '\0';
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        if (kinds & 1U << kind)
            length += snprintf(text + length, KINDS_TEXT_SIZE - length, "%s%s", length ? "," : "",
                               table_kind_name((TableKind)kind));
    return text;
}
