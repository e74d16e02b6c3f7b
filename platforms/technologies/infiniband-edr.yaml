# InfiniBand EDR, 100 Gb/s
network:
  link: {bandwidth: 100 Gb/s, latency: 50 ns, efficiency: 0.987}
  switch_latency: 90 ns
  messages:
    eager_limit: 16 KiB
    send_buffer: 128 KiB
    segments:
      - {from: 0 B, send_overhead: 145 ns, receive_overhead: 145 ns, latency: 490 ns, gap: 12.7 ns, copy_bandwidth: 13 GB/s, rate: 0.3}
      - {from: 16 KiB, latency: 4 us, rate: 0.987}
