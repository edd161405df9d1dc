def coldest(readings):
    nights = [r for r in readings if r < 0]
    return min(nights)
