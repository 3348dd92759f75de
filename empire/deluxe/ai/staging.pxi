# Shipping planned ahead: spare troops wait on the shore from which the crossing is shortest.

cdef enum:
    LONGEST_DETOUR = 40


@cython.final
cdef class Crossings:
    """How much longer the crossing is from each shore than from the best on its landmass."""
    cdef Campaign campaign
    cdef unsigned char* detours  # by square

    def __cinit__(self, Campaign campaign not None):
        """The sea paths must lead to where troops are wanted."""
        cdef Survey survey = campaign.survey
        cdef Squares shore = survey.shore
        cdef int square, landmass, crossing
        cdef list shortest = [FAR] * (survey.landmasses + 1)
        self.campaign = campaign
        self.detours = <unsigned char*>PyMem_Calloc(campaign.side.board.size, 1)
        if self.detours == NULL:
            raise MemoryError
        for square in shore.items[:shore.count]:
            landmass, crossing = survey.landmass(square), campaign.sea.reach(square)
            if crossing < <int>shortest[landmass]:
                shortest[landmass] = crossing
        for square in shore.items[:shore.count]:
            crossing = campaign.sea.reach(square) - <int>shortest[survey.landmass(square)]
            self.detours[square] = min(crossing, LONGEST_DETOUR)

    def __dealloc__(self):
        PyMem_Free(self.detours)

    cdef inline int detour(self, int square) noexcept:
        return self.detours[square] if self.campaign.side.board.holds(square) else 0

    cdef list stages(self):
        """(shore, cost) wherever spare troops might wait. A port loads them all at once."""
        cdef Campaign campaign = self.campaign
        cdef Weights* weights = campaign.weights
        cdef Squares shore = campaign.survey.shore
        cdef bytearray manned = bytearray(campaign.survey.landmasses + 1)
        cdef Unit unit
        cdef int square, cost
        cdef list stages = []
        for unit in campaign.spare:
            manned[campaign.survey.landmass(unit.square)] = True
        for square in shore.items[:shore.count]:
            if manned[campaign.survey.landmass(square)]:
                cost = weights.stage_cost + weights.stage_slope * self.detours[square] // 4
                if not is_ours(campaign.side, square):
                    cost += weights.open_stage_cost
                if cost < weights.port_cost + LONGEST_DETOUR:
                    stages.append((square, cost))
        return stages
