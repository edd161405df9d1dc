import queue


def take():
    return queue.Queue().get_nowait()


def restock():
    try:
        take()
    except queue.Empty:
        raise RuntimeError("nothing to take\nrestock first")
