def carry(rods):
    top = rods.pop()
    return rods + [0, top // 10]
