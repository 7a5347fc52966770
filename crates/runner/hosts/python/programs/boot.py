"""Runs one program of the host.

Arguments: FOLDER PROGRAM, and then those of the program's `main`. FOLDER holds the host's package.
"""

import gc
import sys

# Files in the bot's folder must not shadow the modules that the host imports.
sys.path[:] = [*filter(None, sys.path), sys.argv[1]]
# The imports create no garbage and live until exit, so the garbage collector can skip them.
gc.disable()
program = __import__(f"_ishitori.programs.{sys.argv[2]}", fromlist=["main"])
sys.path.pop()
# PyPy has no `gc.freeze`.
if hasattr(gc, "freeze"):
    gc.freeze()
gc.enable()
program.main(*sys.argv[3:])
