/* Macros and their expansion: the part of the preprocessor that knows no directives. */
#ifndef KWI_MACROS_H
#define KWI_MACROS_H

#include <setjmp.h>

#include "base/map.h"
#include "source/syntax/arena.h"
#include "source/token.h"

typedef struct kwi_token_list {
    kwi_token *tokens;
    size_t count;
} kwi_token_list;

typedef enum kwi_macro_state {
    KWI_MACRO_UNDEFINED,
    KWI_MACRO_DEFINED,
    KWI_MACRO_KEPT,     /* the prelude's, which the parser knows by name */
    KWI_MACRO_DOUBTFUL, /* was changed under an #if that is not decided */
} kwi_macro_state;

typedef struct kwi_definition {
    kwi_macro_state state;
    const kwi_token *name, *body, *end;
    bool has_parameters, is_variadic, is_given;
    bool is_open; /* is being expanded */
    int parameter_count;
    int *parameters; /* for each token of the body, the parameter that it names, or -1 */
} kwi_definition;

/* A run of tokens that is being read: the input, or what a macro has become. */
typedef struct kwi_token_run {
    const kwi_token *next, *end;
    kwi_definition *macro;
    struct kwi_token_run *outer;
} kwi_token_run;

typedef struct kwi_macros {
    kwi_map by_name;
    kwi_arena *lasting; /* for definitions, and the text of new tokens */
    kwi_arena passing;  /* for runs and arguments */
    int64_t budget;     /* tokens that may still be handled */
    int depth;
    bool in_condition; /* `defined` is an operator */

    /* Any function here may give up, by a jump to `escape`. With no reason, memory ran out. */
    jmp_buf escape;
    const char *reason;
    kwi_token place;
} kwi_macros;

_Noreturn void kwi_macros_give_up(kwi_macros *macros, const kwi_token *at, const char *reason);
void *kwi_macros_take(kwi_macros *macros, kwi_arena *arena, size_t size);
void kwi_macros_append(kwi_macros *macros, kwi_token_list *list, kwi_token token);

/* Adds a name as undefined, if it is new. */
kwi_definition *kwi_macro_named(kwi_macros *macros, const kwi_token *name);

/* What follows `#define`, up to the end of the line. It borrows the tokens. */
kwi_definition kwi_macro_read(kwi_macros *macros, const kwi_token *name, const kwi_token *end);

/* 1 or 0, or -1 if only the device's compiler knows. */
int kwi_macro_is_defined(const kwi_macros *macros, const kwi_token *name);

/* Appends the expansion of these tokens to a list that lies in `passing`. */
void kwi_macros_expand(kwi_macros *macros, const kwi_token *first, const kwi_token *end,
                       kwi_token_list *list);

#endif
