# An observation being drawn: a byte for each plane and each place on the board.
# All of it is inline, so it costs no module.

from libc.string cimport memset

ctypedef struct Planes:
    unsigned char* cells
    const unsigned char* most  # by plane: any higher value is drawn as this
    Py_ssize_t count, places


cdef inline bytearray blank(Planes* planes, bytes most, Py_ssize_t places):
    """Gives the bytes that `planes` draws on. They, and `most`, must outlive the drawing."""
    cdef bytearray cells = bytearray(len(most) * places)
    planes.cells, planes.most, planes.count, planes.places = cells, most, len(most), places
    return cells


cdef inline void add(Planes* planes, int plane, int place, int value) noexcept:
    cdef unsigned char* cell
    if 0 <= plane < planes.count and 0 <= place < planes.places and value > 0:
        cell = planes.cells + plane * planes.places + place
        cell[0] += min(value, planes.most[plane] - cell[0])


cdef inline void fill(Planes* planes, int plane, int value) noexcept:
    """A fact of the whole game is drawn at every place."""
    if 0 <= plane < planes.count and value > 0:
        memset(planes.cells + plane * planes.places, min(value, planes.most[plane]), planes.places)
