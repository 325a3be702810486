"""Parallel forms of the host as kernels for all its cores, with inner loops that vectorise."""
