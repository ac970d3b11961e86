/* The driver works on a thread's current context. Calls borrow it, and give the caller's back. */
#include "device/cuda/cuda.h"

void *kwi_cuda_enter(const kwi_device *device)
{
    const kwi_cuda_state *state = device->state;
    void *previous = NULL;
    kwi_cu.CtxGetCurrent(&previous);
    if (previous == state->context)
        return NULL;
    kwi_cu.CtxSetCurrent(state->context);
    return previous;
}

void kwi_cuda_leave(void **previous)
{
    if (*previous)
        kwi_cu.CtxSetCurrent(*previous);
}
