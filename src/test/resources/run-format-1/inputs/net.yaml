links:
  - {from: A, to: B, capacity: 100 Mbit/s, delay: 5 ms}
  - {from: A, to: C, capacity: 100 Mbit/s, delay: 10 ms}
  - {from: C, to: B, capacity: 100 Mbit/s, delay: 10 ms}
