#include "apps/common/language/reason.h"

#include "apps/common/language/places.h"
#include "apps/common/language/say.h"
#include "board/notation/characters.h"
#include "board/notation/unicode.h"

#include <string.h>

/* Like part_in_english, for a `text` that is empty. */
static void part_in_chinese(const Message *message, int *next, const char *conversion,
                            char text[REASON_SIZE]) {
    const MessagePart *part = &message->parts[*next];
    PartType type = *next < message->part_count ? part->type : PART_NONE;
    if (type == PART_MESSAGE) {
        char words[MOST_ARGUMENTS + 1][REASON_SIZE] = {0};
        Excerpt arguments[MOST_ARGUMENTS + 1] = {0};
        ++*next;
        for (Slot slot = {.end = part->key}; slot_next(&slot);) {
            char *word = words[slot.argument];
            part_in_chinese(message, next, slot.start + 1, word);
            arguments[slot.argument] = (Excerpt){word, strlen(word)};
        }
        template_fill(in_chinese(part->key), arguments, text, REASON_SIZE);
        return;
    }
    char english[ENGLISH_SIZE] = "";
    part_in_english(message, next, conversion, english);
    if (type == PART_PLACE)
        places_append(text, REASON_SIZE, (Excerpt){english, strlen(english)}, (Side)part->number);
    else
        snprintf(text, REASON_SIZE, "%s",
                 type == PART_PIECE  ? piece_character((Piece)part->number)
                 : type == PART_WORD ? in_chinese(english)
                                     : english);
}

char *reason_in_chinese(const Message *message, char text[REASON_SIZE]) {
    *text = '\0';
    part_in_chinese(message, &(int){0}, "s", text);
    return text;
}

char *reason_words(const Message *message, char text[REASON_SIZE]) {
    return text_safe(speaking_chinese() ? reason_in_chinese(message, text)
                                        : message_in_english(message, text),
                     text, REASON_SIZE);
}
