/* Counted references, and the context's list of its objects. */
#include <stdlib.h>

#include "context/context.h"

void *kwi_object_create(kw_context *context, size_t size, void (*finish)(void *))
{
    kwi_object *object = calloc(1, size);
    if (!object)
        return NULL;
    *object = (kwi_object){context, 1, true, context->newest, NULL, finish};
    if (context->newest)
        context->newest->newer = object;
    context->newest = object;
    return object;
}

void *kwi_object_retain(void *object)
{
    if (object)
        ((kwi_object *)object)->references++;
    return object;
}

void kwi_object_release(void *pointer)
{
    kwi_object *object = pointer;
    if (!object || --object->references)
        return;
    *(object->newer ? &object->newer->older : &object->context->newest) = object->older;
    if (object->older)
        object->older->newer = object->newer;
    if (object->finish)
        object->finish(object);
    free(object);
}

void kwi_object_destroy(void *pointer)
{
    kwi_object *object = pointer;
    if (object && object->is_held) {
        object->is_held = false;
        kwi_object_release(object);
    }
}
