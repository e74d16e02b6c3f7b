# Gigabit Ethernet with TCP
network:
  link: {bandwidth: 1 Gb/s, latency: 500 ns, efficiency: 0.941}
  switch_latency: 4 us
  messages:
    eager_limit: 64 KiB
    remote_access: false
    send_buffer: 128 KiB
    segments:
      - {from: 0 B, send_overhead: 4 us, receive_overhead: 4 us, latency: 10.8 us, gap: 1 us, rate: 0.32}
      - {from: 4 KiB, latency: 50 us, rate: 0.7}
      - {from: 64 KiB, latency: 500 us, rate: 0.94}
