"""The `crossdrop` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only set a flag, which the program never reads.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command_line(["crossdrop", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
