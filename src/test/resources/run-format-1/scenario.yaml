name: format-1
seed: 1
duration: 3 min
step: 30 s
start: 2000-01-03T00:00:00Z
packet_size: 1000 B
record: changes
topology: inputs/net.yaml
link_defaults:
  capacity: 1 Gbit/s
  delay: 1 ms
  buffer: 20 ms
  loss: 0 %
demand_scale: 1
traffic: []
customers:
  - {name: one, from: A, to: B, rate: 60 Mbit/s, grade: 5, lowest_grade: 5, budget: 10, start: 0 s, end: 3 min}
  - {name: two, from: A, to: B, rate: 60 Mbit/s, grade: 4, lowest_grade: 4, budget: 10, start: 10 s, end: 3 min}
control:
  policy: predictive
  grader: ga-mlp
  judge: reference
  forecast: seasonal-trend
  paths: negotiated
  agents: []
  noise: 2 %
  message_loss: 0 %
market:
  mechanism: posted
  prices:
    1: 0.1
    2: 0.2
    3: 0.4
    4: 0.7
    5: 1.0
  traders: []
events:
  - {at: 2 min, fail: [A, B]}
expect: []
