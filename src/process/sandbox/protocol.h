/* What heddle and heddle-sandbox agree on. main.c describes the call. */
#ifndef HEDDLE_PROCESS_SANDBOX_PROTOCOL_H
#define HEDDLE_PROCESS_SANDBOX_PROTOCOL_H

#define SANDBOX_REPORT_FD 4

#endif
