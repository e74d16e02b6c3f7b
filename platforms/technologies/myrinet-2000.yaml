# Myrinet-2000 with MX, 2 Gb/s
network:
  link: {bandwidth: 2 Gb/s, latency: 100 ns, efficiency: 0.988}
  switch_latency: 300 ns
  messages:
    eager_limit: 64 KiB
    send_buffer: 128 KiB
    segments:
      - {from: 0 B, send_overhead: 1 us, receive_overhead: 1 us, latency: 2.5 us, gap: 2.5 us, rate: 0.85}
      - {from: 64 KiB, latency: 40 us, rate: 0.93}
