"""The `cycles` command, which is the compiled program that the package carries."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def main() -> NoReturn:
    """Become the program."""
    folder = Path(__file__).parent / "bin"
    # The program looks for geng on the PATH.
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), str(folder)])
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(folder / "cycles", ["cycles", *sys.argv[1:]])


if __name__ == "__main__":
    main()
