# Myrinet-2000 with MX, on a full fat tree of 16-port crossbars
network:
  technology: myrinet-2000
  topology: {kind: fat-tree, nodes_per_switch: 8, oversubscription: 1}
