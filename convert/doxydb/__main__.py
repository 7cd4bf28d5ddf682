"""Start the command line."""

import os
import signal


def main() -> None:
    # Ctrl-C during the imports would print a traceback, and there is nothing to unwind yet.
    on_interrupt = signal.getsignal(signal.SIGINT)
    if on_interrupt is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda number, _: os._exit(128 + number))
    from doxydb import cli

    signal.signal(signal.SIGINT, on_interrupt)
    cli.main()


if __name__ == "__main__":
    main()
