"""The board as tables. `atlas` reads the file and explains its faults; this only keeps bounds."""

KINDS = ("A", "F", "A/F")
LIMITS = {"sites": MAX_SITES, "powers": MAX_POWERS, "borders": MAX_BORDERS}


@cython.final
cdef class Board:
    def __cinit__(self, dict document not None):
        provinces = dict(sorted(document["provinces"].items()))
        coasts = [
            f"{code}/{coast}"
            for code, entry in provinces.items()
            for coast in sorted(entry.get("coasts", ()))
        ]
        self.powers = tuple(sorted(document["powers"]))
        self.codes = (*provinces, *coasts)
        if len(self.codes) > MAX_SITES or not 0 < len(self.powers) <= MAX_POWERS:
            raise ValueError("the board is too large")
        self.provinces, self.site_count = len(provinces), len(self.codes)
        self.power_count, self.victory = len(self.powers), document["victory"]
        self.dummies = tuple([
            number for number, name in enumerate(self.powers)
            if document["powers"][name].get("dummy")
        ])
        self.names = tuple([entry["name"] for entry in provinces.values()])
        self.sites = {code: site for site, code in enumerate(self.codes)}
        self.labels = (
            *[tuple([f"{kind} {code}" for code in self.codes]) for kind in KINDS], self.codes
        )

        cdef int site, power
        for site in range(self.site_count):
            self.province[site] = self.site(self.codes[site].partition("/")[0])
            self.home[site] = -1
        for site in range(self.site_count):
            code, _, coast = self.codes[site].partition("/")
            entry = provinces[code]
            if coast:
                self.add_borders(FLEET, site, entry["coasts"][coast])
                continue
            self.sea[site], self.center[site] = "army" not in entry, entry.get("center", False)
            self.convoys[site] = self.sea[site] or entry.get("port", False)
            self.add_borders(ARMY, site, entry.get("army", []))
            self.add_borders(FLEET, site, entry.get("fleet", []))
        for power in range(self.power_count):
            entry = document["powers"][self.powers[power]]
            self.capital[power] = self.site(entry["capital"]) if "capital" in entry else NOWHERE
            for code in entry["home"]:
                self.home[self.site(code)] = power
            for code in entry.get("bases", ()):
                self.base[self.site(code)] = True
        self.measure()

    cdef int site(self, code) except -1:
        cdef int site = self.sites[code]
        if not 0 <= site < self.site_count:
            raise KeyError(code)
        return site

    cdef bint adjoins(self, int kind, int site, int other) noexcept:
        cdef int i
        for i in range(self.border_count[afloat(kind)][site]):
            if self.borders[afloat(kind)][site][i] == other:
                return True
        return False

    cdef void count_moves(self, int way, int center, int* moves) noexcept:
        """From each site to a centre: by land, by sea, or for LADEN by both."""
        cdef int site
        if way == LADEN:
            for site in range(self.site_count):
                moves[site] = self.distance[self.province[site]][center]
            return
        if not self.searched[way][center]:
            self.search(way, center)
        for site in range(self.site_count):
            moves[site] = self.moves[way][center][site]

    cdef void search(self, int way, int center) noexcept:
        cdef unsigned char* moves = self.moves[way][center]
        cdef int queue[MAX_SITES]
        cdef int i, site, other, done = 0, queued = 0
        self.searched[way][center] = True
        for site in range(self.site_count):
            moves[site] = FAR
            if self.province[site] == center and self.border_count[way][site]:
                moves[site], queue[queued] = 0, site
                queued += 1
        while done < queued:
            site = queue[done]
            done += 1
            for i in range(self.border_count[way][site]):
                other = self.borders[way][site][i]
                if moves[other] == FAR and queued < self.site_count:
                    moves[other], queue[queued] = min(moves[site] + 1, FAR - 1), other
                    queued += 1

    cdef add_borders(self, int kind, int site, list codes):
        cdef int other
        if len(codes) > MAX_BORDERS:
            raise ValueError("a province has too many borders")
        for code in sorted(codes):
            other = self.site(code)
            self.borders[kind][site][self.border_count[kind][site]] = other
            self.border_count[kind][site] += 1
            self.reaches[kind][site][self.province[other]] += 1

    cdef measure(self):
        cdef int a, b, via, site
        for a in range(self.provinces):
            for b in range(self.provinces):
                self.distance[a][b] = 0 if a == b else FAR
        for site in range(self.site_count):
            for b in range(self.provinces):
                if self.reaches[ARMY][site][b] or self.reaches[FLEET][site][b]:
                    self.distance[self.province[site]][b] = 1
        for via in range(self.provinces):
            for a in range(self.provinces):
                for b in range(self.provinces):
                    self.distance[a][b] = min(
                        <int>self.distance[a][b], self.distance[a][via] + self.distance[via][b]
                    )
