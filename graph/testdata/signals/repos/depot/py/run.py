import ctypes, faulthandler, sys, threading
from stock.queue import restock, take


def crash():
    ctypes.string_at(0)


if sys.argv[1] == "thread":
    threading.Thread(target=take).start()
elif sys.argv[1] == "segv":
    faulthandler.enable()
    crash()
else:
    restock()
