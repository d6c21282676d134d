# Rain crosses a regional microwave network, and each link in its way loses more and more packets.
# When a link's grade falls, the contracts that have no grade to spare leave it before their SLAs
# are violated. Delay and loss lower a path's grade together, which `--set control.grader=table` ignores.
name: rain-fade
duration: 1 h
step: 1 min
control: {policy: reactive, monitor_interval: 1 min}
link_defaults: {capacity: 400 Mbit/s, delay: 8 ms, loss: 0.02 %}
topology:
  links:
    - {from: west, to: ridge}
    - {from: ridge, to: pass}
    - {from: pass, to: east}
    - {from: west, to: lake}
    - {from: lake, to: mill}
    - {from: mill, to: east}
    - {from: ridge, to: lake}
    - {from: pass, to: mill}
    - {from: west, to: east, delay: 60 ms}   # a leased line through the capital
customers:
  - {generate: 60, rate: 15 Mbit/s, stay: 40 min, grades: {3: 1, 4: 2, 5: 1}}
events:
  - {at: 10 min, link: [ridge, pass], set: {loss: 0.2 %}}
  - {at: 12 min, link: [ridge, pass], set: {loss: 0.6 %}}
  - {at: 14 min, link: [ridge, pass], set: {loss: 2 %}}
  - {at: 16 min, link: [ridge, pass], set: {loss: 6 %}}
  - {at: 22 min, link: [ridge, pass], set: {loss: 0.02 %}}
  - {at: 25 min, link: [lake, mill], set: {loss: 0.2 %}}
  - {at: 27 min, link: [lake, mill], set: {loss: 0.6 %}}
  - {at: 29 min, link: [lake, mill], set: {loss: 2 %}}
  - {at: 31 min, link: [lake, mill], set: {loss: 6 %}}
  - {at: 37 min, link: [lake, mill], set: {loss: 0.02 %}}
  - {at: 40 min, link: [mill, east], set: {loss: 0.2 %}}
  - {at: 42 min, link: [mill, east], set: {loss: 0.6 %}}
  - {at: 44 min, link: [mill, east], set: {loss: 2 %}}
  - {at: 46 min, link: [mill, east], set: {loss: 6 %}}
  - {at: 52 min, link: [mill, east], set: {loss: 0.02 %}}
expect:
  - served_share >= 0.95
  - reroutes > 0
