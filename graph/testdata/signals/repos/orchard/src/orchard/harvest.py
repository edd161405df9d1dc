from orchard.crates import fill


class Harvest:
    def pack(self, apples, size):
        crates = fill(apples, size)
        return len(crates)
