# Eight nodes on each switch share two cables to the other switches.
name: thin-tree
extends: infiniband
network:
  topology: {kind: fat-tree, nodes_per_switch: 8, oversubscription: 4}
