def fill(apples, size):
    starts = range(0, len(apples), size)
    return [apples[i:i + size] for i in starts]
