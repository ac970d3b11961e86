/* A worker: the kernwise command in a process of its own, which answers requests on a socket.
 * It has its own process group, and ends that group once the socket closes, however that comes. */
#ifndef KWI_WORKER_H
#define KWI_WORKER_H

#include <sys/types.h>

#include "context/context.h"

/* Never leaves the tuner. */
#define KWI_TIMED_OUT ((kw_status)64)

enum { KWI_WORKER_SOCKET = 3, KWI_WORKER_PROTOCOL = 2 };

typedef enum kwi_request {
    KWI_OPEN,  /* the protocol, the version, the back end, a target or "", a name, settings */
    KWI_BUILD, /* text and options, for a log and a binary */
    KWI_LOAD_PROBLEM, /* the path of a T1 file */
    KWI_LOAD,         /* a point, its text and its binary: the one that the next two run */
    KWI_CHECK,
    KWI_TIME, /* for the seconds */
} kwi_request;

/* A run of items, each of any bytes. A reply starts with a status and its message. */
typedef struct kwi_message {
    kwi_text bytes;
    size_t taken;
} kwi_message;

void kwi_message_free(kwi_message *message);
#define KWI_MESSAGE(name) KWI_SCOPED(kwi_message_free) kwi_message name = {0}

void kwi_message_put(kwi_message *message, const void *bytes, size_t size);
void kwi_message_put_text(kwi_message *message, const char *text);
void kwi_message_put_number(kwi_message *message, double number);
/* The next item, which a NUL follows, borrowed from the message. Past the last it is empty. */
const char *kwi_message_take(kwi_message *message, size_t *size);
const char *kwi_message_take_text(kwi_message *message);
void kwi_message_take_into(kwi_message *message, kwi_text *bytes);
double kwi_message_take_number(kwi_message *message);

kw_status kwi_message_send(int socket, const kwi_message *message);
/* Gives KWI_TIMED_OUT once kwi_now() passes the deadline. */
kw_status kwi_message_receive(int socket, double deadline, kwi_message *message);

/* Starts from zeros, which is one that is not running. */
typedef struct kwi_worker {
    pid_t process;
    int socket;
    bool is_ready;
} kwi_worker;

/* Appends the path of the command. */
kw_status kwi_worker_find(const kw_settings *settings, kwi_text *path);

/* Starts it and asks it to open the context's device, with no wait. One that `only_builds` spares
 * itself that if it can. May run on any thread. */
kw_status kwi_worker_start(kwi_worker *worker, const kw_context *context, bool only_builds);
/* Whether a wait for its next reply would end at once. */
bool kwi_worker_has_replied(const kwi_worker *worker);
/* Waits until it has. */
kw_status kwi_worker_await(kwi_worker *worker, double deadline);

/* Gives the reply's status and message. A worker that has died or is too late is stopped, and the
 * message says how it ended. */
kw_status kwi_worker_ask(kwi_worker *worker, const kwi_message *request, double timeout,
                         kwi_message *reply);

/* The second half of that, for a request that was sent earlier. */
kw_status kwi_worker_receive(kwi_worker *worker, double deadline, kwi_message *reply);

/* Kills it, and waits for its end. */
void kwi_worker_stop(kwi_worker *worker);
/* The first half of that, so that many can end at once. */
void kwi_worker_kill(const kwi_worker *worker);

/* Sends a request. A worker that has gone shows when the reply is awaited, so this fails only for
 * want of memory, and then stops it. */
kw_status kwi_worker_tell(kwi_worker *worker, const kwi_message *request);

#endif
