# One switch, where only the latency and bandwidth of links and memory cost time
nodes:
  core_bandwidth: unlimited
  memory:
    messages:
      eager_limit: unlimited
      send_buffer: 0 B
      segments: [{from: 0 B}]
network:
  technology: ideal
  topology: {kind: star}
