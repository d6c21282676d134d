name: sample
seed: 2
duration: 10 min
step: 10 s
start: 2020-03-24T00:00:00Z
packet_size: 1500 B
topology:
  routers: [A, {name: B, latitude: 46.9, longitude: 7.4}, C]
  links:
    - {from: A, to: B, capacity: 100 Mbit/s, delay: 5 ms, buffer: 50 packets}
    - {from: B, to: C, loss: 0.01 %, cell: {users: 20}}
traffic:
  - {from: A, to: B, rate: 30 Mbit/s, start: 1 min, end: 4 min}
  - {generate: services, total: 5 Mbit/s, noise: 3 %}
  - {generate: flash-crowd, to: C, ramp: 1 min}
customers:
  - &studio {name: studio, from: A, to: B, rate: 40 Mbit/s, grade: 5, budget: 90}
  - {generate: 3, grades: {3: 2, 5: 1}, willingness: 2}
control: {policy: reactive, noise: 2 %}
market: {mechanism: posted, prices: {1: 0.1}, traders: [{name: north, router: B}]}
events:
  - {at: 2 min, fail: [A, B]}
  - {at: 4 min, link: [B, C], set: {loss: 3 %}}
  - {at: 5 min, crash: monitor/A}
expect:
  - served_share >= 0.5
  - {at: 1 min, customer: studio, grade: 5, path: [A, B]}
