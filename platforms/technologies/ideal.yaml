# Links of 1 GB/s and 1 us, with no overhead, gap, handshake or switch latency
#
# Not a real network: the figures are round, for sums by hand.
network:
  link: {bandwidth: 1 GB/s, latency: 1 us, efficiency: 1}
  switch_latency: 0 s
  messages:
    eager_limit: unlimited
    send_buffer: 0 B
    segments: [{from: 0 B}]
