from ..._core cimport Packer, Unpacker
from .war cimport War

cdef pack_war(War war, Packer packer)
cdef unpack_war(War war, Unpacker unpacker)
