"""Compiler options for the packages that draw."""

# GCC pairs a point's coordinates in one vector. Loading that just after the two were stored
# apart stalls, which costs as much as drawing a small sprite.
DRAWING_COPTS = ["-fno-tree-slp-vectorize"]
