"""The command `edgemill`, which is the compiled program that lies in this package."""
import os
import signal
import sys

from . import _native


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(_native.command(), ["edgemill", *sys.argv[1:]])


if __name__ == "__main__":
    main()
