from .._core cimport Packer, Unpacker
from .position cimport Position


cdef pack_position(Position position, Packer packer)
cdef unpack_position(Position position, Unpacker unpacker)
