# Distances overland, on a map that is still being built.


def walk_overland(list terrain not None, str sea, tuple around not None, int start, int reach):
    """The steps from `start` to each square within `reach`, nearest first."""
    cdef bytearray met = bytearray(len(terrain))
    cdef list level = [start], beyond
    cdef dict steps = {start: 0}
    cdef int square, step, depth = 0
    met[start] = True
    while level and depth < reach:
        beyond, depth = [], depth + 1
        for square in level:
            for step in around:
                if not met[square + step]:
                    met[square + step] = True
                    if terrain[square + step] != sea:
                        beyond.append(square + step)
                        steps[beyond[-1]] = depth
        level = beyond
    return steps
