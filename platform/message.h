/* A sentence for people, kept as data until somebody knows which language to say it in.
 *
 * Its key is the English, as a format of printf, and is also its name in po/zh.po. Each argument
 * has a type, which says how another language treats it:
 *
 *     MESSAGE("move %d of %s: %s", 3, path, &cause)    a number, a text, and another message
 *     MESSAGE("its %s is wrong", AS_WORD("digest"))    a word of the catalogue
 *
 * A plain string is text that is never translated, such as a path or what the user typed. board/
 * has the macros for sides, pieces and places. A message owns its arguments, and is copied by
 * assignment. Its key must be a literal, whose conversions are c, d, u, x with a width of zeros,
 * and s with a precision in figures. */
#ifndef PLATFORM_MESSAGE_H
#define PLATFORM_MESSAGE_H

#include <stdint.h>
#include <stdio.h>

/* Has the compiler check a function's format. To MinGW, "printf" means Microsoft's old dialect. */
#if defined __MINGW32__ && !defined __clang__
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

/* Marks a lone word for the catalogue of translations, where phrases go unmarked. */
#define N_(word) (word)

typedef enum {
    PART_NONE,
    PART_NUMBER,
    PART_TEXT,
    PART_WORD,
    PART_PIECE,   /* the name of its kind, with the Piece as the number */
    PART_PLACE,   /* "e7", "e" or "7", with the Side that counts it as the number */
    PART_MESSAGE, /* a key, whose arguments are the parts that follow */
} PartType;

typedef struct {
    PartType type;
    uint16_t text; /* where it starts in the message's `texts` */
    union {
        uint64_t number;
        const char *key;
    };
} MessagePart;

/* The English is cut to ENGLISH_SIZE, and so is each text. There is a little more room than that,
 * so that the word for a cause is not lost after a very long path. */
enum { MOST_PARTS = 14, ENGLISH_SIZE = 512 };

/* All zeros is the empty message. */
typedef struct {
    uint16_t part_count, text_bytes;
    MessagePart parts[MOST_PARTS];
    char texts[ENGLISH_SIZE + 64];
} Message;

/* An argument on its way into a message. `data` is the text or the Message. */
typedef struct {
    PartType type;
    uint64_t number;
    const void *data;
} MessageArgument;

#define AS_WORD(english) ((MessageArgument){PART_WORD, 0, english})

/* A message that lasts to the end of the caller's block. */
#define MESSAGE(...) message_make(&(Message){0}, KEY_AND_ARGUMENTS(__VA_ARGS__))

/* Returns `message`, which must not be among the arguments. */
Message *message_make(Message *message, const MessageArgument *key_and_arguments);

/* Returns `text`. */
char *message_in_english(const Message *message, char text[ENGLISH_SIZE]);

/* Adds to `text` the English of the part at `*next`, and steps past it and its arguments.
 * `conversion` is what follows the part's "%" in the key. */
void part_in_english(const Message *message, int *next, const char *conversion,
                     char text[ENGLISH_SIZE]);

/* The rest turns a key and up to five arguments into an array that ends with PART_NONE, and has the
 * compiler check them as it would for printf. */

static inline MessageArgument number_argument(uint64_t number) {
    return (MessageArgument){PART_NUMBER, number, ""};
}

static inline MessageArgument text_argument(const char *text) {
    return (MessageArgument){PART_TEXT, 0, text};
}

static inline MessageArgument nested_argument(const Message *message) {
    return (MessageArgument){PART_MESSAGE, 0, message};
}

static inline MessageArgument typed_argument(MessageArgument argument) {
    return argument;
}

/* clang-format off */
#define TYPED(x) _Generic(x, char *: text_argument, const char *: text_argument,                   \
                          Message *: nested_argument, const Message *: nested_argument,            \
                          MessageArgument: typed_argument, default: number_argument)(x)
#define PRINTABLE(x) _Generic(x, Message *: "", const Message *: "", MessageArgument: "",          \
                              default: (x))
/* clang-format on */

#define EACH_1(f, x) f(x)
#define EACH_2(f, x, ...) f(x), EACH_1(f, __VA_ARGS__)
#define EACH_3(f, x, ...) f(x), EACH_2(f, __VA_ARGS__)
#define EACH_4(f, x, ...) f(x), EACH_3(f, __VA_ARGS__)
#define EACH_5(f, x, ...) f(x), EACH_4(f, __VA_ARGS__)
#define EACH_6(f, x, ...) f(x), EACH_5(f, __VA_ARGS__)
#define SEVENTH(a, b, c, d, e, f, g, ...) g
#define EACH(f, ...)                                                                               \
    SEVENTH(__VA_ARGS__, EACH_6, EACH_5, EACH_4, EACH_3, EACH_2, EACH_1, 0)(f, __VA_ARGS__)

#define KEY_AND_ARGUMENTS(...)                                                                     \
    ((void)sizeof printf(EACH(PRINTABLE, __VA_ARGS__)),                                            \
     (const MessageArgument[]){EACH(TYPED, __VA_ARGS__), {PART_NONE, 0, 0}})

#endif
