# A scenario of ablation.yaml: the peaks of rush-hour, with noisier traffic and customers that vary by seed.
start: 2024-03-18T06:00:00Z
duration: 16 h
step: 15 min
control: {monitor_interval: 5 min}
topology: abilene
traffic:
  - {generate: services, total: 8 Gbit/s, noise: dataset_2}
  - {generate: rush, to: Chicago, total: 11 Gbit/s, at: 8 h, lasts: 2 h, ramp: 0 s}
  - {generate: rush, from: Denver, total: 12 Gbit/s, at: 13 h, lasts: 1 h, ramp: 0 s}
  - {generate: rush, from: Los Angeles, total: 11 Gbit/s, at: 19 h, lasts: 2 h, ramp: 0 s}
customers: [{generate: 40, rate: 600 Mbit/s, stay: 10 h}]
