# InfiniBand EDR, on a full fat tree of 36-port switches
network:
  technology: infiniband-edr
  topology: {kind: fat-tree, nodes_per_switch: 18, oversubscription: 1}
