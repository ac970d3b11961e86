/* What a guard leaves on the device when it catches an access. This file is both C and kernel text.
 */
#ifndef KWI_FAULT_RECORD_H
#define KWI_FAULT_RECORD_H

enum {
    KW_OUT_OF_RANGE = 1,
    KW_PAST_GHOSTS,
    KW_IN_PADDING,
    KW_WRITES_ELSEWHERE,
    KW_WRITES_INPUT,
    KW_RACE,
    KW_OUTSIDE_LOCAL
};

typedef struct kw_fault {
    int happened; /* is claimed by the first cell that is caught */
    int kind, name, line, how, cell[3];
    int64_t length; /* of a local array */
    int64_t index;
    int64_t sink[32]; /* where an access goes that must touch nothing */
} kw_fault;

#endif
