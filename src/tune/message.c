/* The messages between the tuner and its workers. Both ends are on one machine. */
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

#include "base/system.h"
#include "tune/worker.h"

void kwi_message_free(kwi_message *message)
{
    kwi_text_free(&message->bytes);
    message->taken = 0;
}

void kwi_message_put(kwi_message *message, const void *bytes, size_t size)
{
    kwi_text_append(&message->bytes, &size, sizeof size);
    kwi_text_append(&message->bytes, size ? bytes : "", size);
    kwi_text_append(&message->bytes, "", 1);
}

void kwi_message_put_text(kwi_message *message, const char *text)
{
    kwi_message_put(message, text, strlen(text));
}

void kwi_message_put_number(kwi_message *message, double number)
{
    kwi_message_put(message, &number, sizeof number);
}

const char *kwi_message_take(kwi_message *message, size_t *size)
{
    const size_t left = message->bytes.size - message->taken;
    *size = 0;
    if (left <= sizeof *size)
        return "";
    const char *item = message->bytes.data + message->taken;
    memcpy(size, item, sizeof *size);
    *size = KWI_MIN(*size, left - sizeof *size - 1);
    message->taken += sizeof *size + *size + 1;
    return item + sizeof *size;
}

const char *kwi_message_take_text(kwi_message *message)
{
    size_t size = 0;
    return kwi_message_take(message, &size);
}

void kwi_message_take_into(kwi_message *message, kwi_text *bytes)
{
    size_t size = 0;
    const char *item = kwi_message_take(message, &size);
    kwi_text_append(bytes, item, size);
}

double kwi_message_take_number(kwi_message *message)
{
    size_t size = 0;
    double number = 0;
    const char *item = kwi_message_take(message, &size);
    memcpy(&number, item, KWI_MIN(size, sizeof number));
    return number;
}

static kw_status closed(void)
{
    return kwi_fail(KW_ERROR_DEVICE, "the connection closed");
}

static kw_status send_all(int socket, const char *bytes, size_t size)
{
    while (size) {
        const ssize_t sent = send(socket, bytes, size, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return closed();
        bytes += KWI_MAX(sent, 0);
        size -= (size_t)KWI_MAX(sent, 0);
    }
    return KW_OK;
}

kw_status kwi_message_send(int socket, const kwi_message *message)
{
    KWI_TRY(kwi_text_status(&message->bytes));
    KWI_TRY(send_all(socket, (const char *)&message->bytes.size, sizeof message->bytes.size));
    return send_all(socket, message->bytes.data, message->bytes.size);
}

static kw_status receive_all(int socket, double deadline, char *bytes, size_t size)
{
    while (size) {
        const double left = fmin(fmax(deadline - kwi_now(), 0), 1e6);
        const int ready = poll(&(struct pollfd){socket, POLLIN, 0}, 1, (int)ceil(1e3 * left));
        if (!ready && kwi_now() >= deadline)
            return KWI_TIMED_OUT;
        const ssize_t got = ready > 0 ? recv(socket, bytes, size, 0) : -1;
        if (!got || (ready && got < 0 && errno != EINTR))
            return closed();
        bytes += KWI_MAX(got, 0);
        size -= (size_t)KWI_MAX(got, 0);
    }
    return KW_OK;
}

kw_status kwi_message_receive(int socket, double deadline, kwi_message *message)
{
    size_t size = 0;
    kwi_message_free(message);
    KWI_TRY(receive_all(socket, deadline, (char *)&size, sizeof size));
    if (size >= UINT32_MAX)
        return closed();
    char *bytes = kwi_text_extend(&message->bytes, size);
    return bytes ? receive_all(socket, deadline, bytes, size) : kwi_out_of_memory();
}
