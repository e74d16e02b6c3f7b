version: 1
title: TACO's operations on three networks
description: >
  One member a node, and 8 bytes in each call and result. `tree` is the arity of a k-ary tree, or
  the binomial tree. MPI's own collectives do the same work, whatever the tree.
programs:
  operations: ../../build/taco-operations {tree}
parameters:
  tree: [binomial, 2, 3, 4, 6, 8, 12, 16, 32, 64]
platforms: [gige, infiniband, myrinet]
ranks: [16, 64, 256, 1024]
scaling: weak
options:
  compute: none
  isolation: fiber
figures:
  reduce: {pattern: '^reduce took (\S+) us', unit: us}
  map: {pattern: '^map took (\S+) us', unit: us}
  step: {pattern: '^step took (\S+) us', unit: us}
  gather: {pattern: '^gather took (\S+) us', unit: us}
  mpi_bcast: {pattern: '^MPI_Bcast took (\S+) us', unit: us}
  mpi_bcast_and_reduce: {pattern: '^MPI_Bcast.MPI_Reduce took (\S+) us', unit: us}
  mpi_bcast_and_gather: {pattern: '^MPI_Bcast.MPI_Gather took (\S+) us', unit: us}
