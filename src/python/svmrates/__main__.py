"""The `svmrates` command: hands the process over to the C++ program."""

import os
import signal
import sys


def main() -> None:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(__file__), "bin", "svmrates"), ["svmrates", *sys.argv[1:]])


if __name__ == "__main__":
    main()
