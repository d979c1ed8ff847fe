#include "base/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int deferral_count, pending_signal;

static void terminate_unless_deferred(void) {
    static atomic_flag is_terminating = ATOMIC_FLAG_INIT;
    static const char message[] = "\nnightglass: interrupted\n";
    int number = pending_signal;
    if (!number || deferral_count > 0 || atomic_flag_test_and_set(&is_terminating))
        return;
    [[maybe_unused]] ssize_t count = write(STDERR_FILENO, message, sizeof message - 1);
    /* A shell loop around the program stops only if the signal itself terminates it. */
    signal(number, SIG_DFL);
    kill(getpid(), number);
}

static void handle_termination(int number) {
    pending_signal = number;
    terminate_unless_deferred();
}

/* An inherited SIG_IGN, as under nohup, is preserved. */
static void install_handler(int number, void (*handler)(int)) {
    struct sigaction inherited;
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN)
        sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART},
                  nullptr);
}

void signals_install_handlers(void) {
    install_handler(SIGINT, handle_termination);
    install_handler(SIGTERM, handle_termination);
    install_handler(SIGHUP, handle_termination);
}

static void raise_sigterm(int) {
    raise(SIGTERM);
}

void signals_terminate_on_hangup(void) {
    install_handler(SIGHUP, raise_sigterm);
}

void signals_ignore_write_failures(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_defer_termination(void) {
    deferral_count++;
    if (!pending_signal)
        return;
    signals_allow_termination();
    for (;;)
        pause();
}

void signals_allow_termination(void) {
    deferral_count--;
    terminate_unless_deferred();
}
