#include "platform/message.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What finds no room is left out, and is then worded as nothing. */
static void add_part(Message *message, MessagePart part, const char *text) {
    if (message->part_count == MOST_PARTS)
        return;
    size_t room = sizeof message->texts - message->text_bytes;
    size_t length = strnlen(text, (room < ENGLISH_SIZE ? room : ENGLISH_SIZE) - 1);
    part.text = message->text_bytes;
    memcpy(message->texts + part.text, text, length);
    message->texts[part.text + length] = '\0';
    message->text_bytes = (uint16_t)(part.text + length + (length + 1 < room));
    message->parts[message->part_count++] = part;
}

Message *message_make(Message *message, const MessageArgument *key_and_arguments) {
    message->part_count = message->text_bytes = 0;
    add_part(message, (MessagePart){PART_MESSAGE, .key = key_and_arguments->data}, "");
    for (const MessageArgument *each = key_and_arguments + 1; each->type != PART_NONE; each++) {
        const Message *nested = each->data;
        if (each->type != PART_MESSAGE)
            add_part(message, (MessagePart){each->type, .number = each->number}, each->data);
        else
            for (int i = 0; i < nested->part_count; i++)
                add_part(message, nested->parts[i], nested->texts + nested->parts[i].text);
    }
    return message;
}

#define APPEND(text, ...) snprintf(strchr(text, '\0'), ENGLISH_SIZE - strlen(text), __VA_ARGS__)

static void key_in_english(const Message *message, int *next, const char *key, char *text) {
    for (const char *percent; (percent = strchr(key, '%'));) {
        APPEND(text, "%.*s", (int)(percent - key) + (percent[1] == '%'), key);
        if (percent[1] != '%')
            part_in_english(message, next, percent + 1, text);
        key = strpbrk(percent + 1, "%cdsux") + 1;
    }
    APPEND(text, "%s", key);
}

void part_in_english(const Message *message, int *next, const char *conversion,
                     char text[ENGLISH_SIZE]) {
    if (*next == message->part_count)
        return;
    const MessagePart *part = &message->parts[(*next)++];
    int size = (int)strtol(conversion + (*conversion == '.'), NULL, 10);
    char letter = conversion[strcspn(conversion, "cdsux")];
    if (part->type == PART_MESSAGE)
        key_in_english(message, next, part->key, text);
    else if (part->type != PART_NUMBER)
        APPEND(text, "%.*s", size > 0 ? size : ENGLISH_SIZE, message->texts + part->text);
    else if (letter == 'c')
        APPEND(text, "%c", (int)part->number);
    else if (letter == 'd')
        APPEND(text, "%" PRId64, (int64_t)part->number);
    else
        APPEND(text, letter == 'x' ? "%0*" PRIx64 : "%0*" PRIu64, size, part->number);
}

char *message_in_english(const Message *message, char text[ENGLISH_SIZE]) {
    *text = '\0';
    part_in_english(message, &(int){0}, "s", text);
    return text;
}
