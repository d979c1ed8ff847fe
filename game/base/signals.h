/* Signal handling: termination that is immediate, except during a file write. */
#pragma once

/* Makes SIGINT, SIGTERM and SIGHUP print a message and terminate the process by that signal. */
void signals_install_handlers(void);
/* Converts SIGHUP to SIGTERM, which SDL reports as a quit event. */
void signals_terminate_on_hangup(void);
/* Ignores SIGPIPE and SIGXFSZ, so that the write fails with an error instead. */
void signals_ignore_write_failures(void);
/* Termination is deferred while any thread is between these two calls. */
void signals_defer_termination(void);
void signals_allow_termination(void);
