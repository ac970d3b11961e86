/* Counted references, and the context's list of its objects. */
#include <stdlib.h>

#include "context/context.h"

void *kwi_object_create(kw_context *context, size_t size, void (*finish)(void *))
{
    kwi_object *object = calloc(1, size);
    if (!object)
        return NULL;
    *object =
        (kwi_object){context, 1, true, context->newest, NULL, finish, ++context->objects_made};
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

typedef struct kwi_attachment {
    void *object;
    void (*destroy)(void *);
    struct kwi_attachment *older;
} attachment;

kw_status kw_context_attach(kw_context *context, void *object, void (*destroy)(void *object))
{
    KWI_REQUIRE(context);
    KWI_REQUIRE(destroy);
    attachment *made = malloc(sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    *made = (attachment){object, destroy, context->attachments};
    context->attachments = made;
    return KW_OK;
}

void kw_context_detach(kw_context *context, void *object)
{
    for (attachment **link = context ? &context->attachments : NULL; link && *link;
         link = &(*link)->older)
        if ((*link)->object == object) {
            attachment *found = *link;
            *link = found->older;
            free(found);
            return;
        }
}

void kwi_objects_destroy(kw_context *context)
{
    while (context->attachments) {
        const attachment latest = *context->attachments;
        kw_context_detach(context, latest.object);
        latest.destroy(latest.object);
    }
    /* Destroying one object may free any that the caller has let go of, so each turn starts over.
     */
    while (context->newest) {
        kwi_object *object = context->newest;
        while (!object->is_held)
            object = object->older;
        kwi_object_destroy(object);
    }
}
