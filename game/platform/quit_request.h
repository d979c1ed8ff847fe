/* Detects a pending quit request during a long operation, without dequeuing events. */
#pragma once

/* Whether the event queue holds Ctrl+Q, a closed window or a signal. Main thread only. */
bool quit_request_is_pending(void);
