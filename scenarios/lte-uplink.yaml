# A site has an LTE and a wired uplink. Its cameras need a low delay, which the cell loses now and
# then. They cannot simply stay on the wired uplink, because an upload needs most of it every ten
# minutes. The delay model reads the cell's counters, and has the cameras moved before the cell
# slows; `--set control.delay_model=none` switches it off.
#
# The drive is generated, and the model was trained on another one: see docs/delay.md.
name: lte-uplink
topology:
  links:
    - from: Site
      to: Cell
      capacity: 30 Mbit/s
      delay: {series: lte-uplink-drive.csv, column: delay_ms}
      counters: lte-uplink-drive.csv
    - {from: Cell, to: Cloud, capacity: 1 Gbit/s, delay: 5 ms}
    - {from: Site, to: Exchange, capacity: 50 Mbit/s, delay: 25 ms}
    - {from: Exchange, to: Cloud, capacity: 1 Gbit/s, delay: 5 ms}
control: {delay_model: lte-uplink-delay.model}
customers:
  - {name: camera-1, from: Site, to: Cloud, rate: 2 Mbit/s, grade: 4}
  - {name: camera-2, from: Site, to: Cloud, rate: 2 Mbit/s, grade: 4}
  - {name: camera-3, from: Site, to: Cloud, rate: 2 Mbit/s, grade: 4}
  - {name: camera-4, from: Site, to: Cloud, rate: 2 Mbit/s, grade: 4}
  - {name: camera-5, from: Site, to: Cloud, rate: 2 Mbit/s, grade: 4}
  - {name: camera-6, from: Site, to: Cloud, rate: 2 Mbit/s, grade: 4}
  - {name: camera-7, from: Site, to: Cloud, rate: 2 Mbit/s, grade: 4}
  - {name: camera-8, from: Site, to: Cloud, rate: 2 Mbit/s, grade: 4}
  - {name: upload-1, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 5 min, end: 6 min}
  - {name: upload-2, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 15 min, end: 16 min}
  - {name: upload-3, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 25 min, end: 26 min}
  - {name: upload-4, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 35 min, end: 36 min}
  - {name: upload-5, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 45 min, end: 46 min}
  - {name: upload-6, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 55 min, end: 56 min}
  - {name: upload-7, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 65 min, end: 66 min}
  - {name: upload-8, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 75 min, end: 76 min}
  - {name: upload-9, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 85 min, end: 86 min}
  - {name: upload-10, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 95 min, end: 96 min}
  - {name: upload-11, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 105 min, end: 106 min}
  - {name: upload-12, from: Site, to: Cloud, rate: 45 Mbit/s, grade: 2, start: 115 min, end: 116 min}
expect:
  - served_share >= 0.993
