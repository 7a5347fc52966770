# An adapter: a function bot that calls another program, which stays as it is.
#
# `submission` is the program's entry; any module of its folder can be imported by name too.
# Return (heap, take) with heaps counted from 0, or {"leave": heaps} for the position after the
# move. Training or loading belongs in a function `setup_bot()`.
#
# FUNCTIONS

import submission


def choose(heaps: list[int]) -> object:
    # Such as: return {"leave": submission.best_move(heaps)}
    raise NotImplementedError(f"the adapter does not call {submission.__name__} yet")
