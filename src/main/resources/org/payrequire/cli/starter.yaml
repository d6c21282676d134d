# yaml-language-server: $schema=payrequire.schema.json
# The line above gives an editor the keys to complete. Only `topology` is required.

seed: 1                 # the seed of every random stream
duration: 1 h
step: 10 s              # how often series are sampled and rows are written
record: changes         # summary | changes | steps

# Links, as here; or a file (`topology: net.gml`); or abilene, nsfnet or europe.
# Each direction of a link has the whole capacity and its own queue.
# A link may also have an IGP `weight`, and `scheduler: priority` to serve flows by their `class`.
topology:
  links:
    - {from: A, to: B, capacity: 100 Mbit/s, delay: 5 ms}
    - {from: A, to: C, capacity: 100 Mbit/s, delay: 10 ms}
    - {from: C, to: B, capacity: 1 Gbit/s, delay: 15 ms, buffer: 50 packets}

# Background traffic has no SLA, and follows the default routes (control.igp).
traffic:
  - {from: A, to: B, rate: 70 Mbit/s, start: 10 min, end: 20 min}
  # - {matrix: week.csv.gz, scale: 2}
  # - {generate: gravity, total: 50 Mbit/s}

# Customers buy a grade from 1 to 5. A budget is the maximum total price.
customers:
  - {name: studio, from: A, to: B, rate: 40 Mbit/s, grade: 5, budget: 90}
  - {name: backup, from: C, to: B, rate: 200 Mbit/s, grade: 2, start: 15 min}
  # - {generate: 20}

control:
  policy: reactive      # best-effort | ospf | diffserv | mpls-te | sdn | fixed | reactive | predictive
  weights: topology     # for equal-cost multipath: topology | inverse-capacity | optimized
  grader: ga-mlp        # the agents' grader: ga-mlp | table | reference | a model file
  features: 4           # the forecaster's feature set; 4 includes earlier days
  provision: level      # what `predictive` provisions: the forecast's traffic level | point
  delay_model: none     # predicts a link's delay from its counters: a file of `delay --save`
  message_loss: 0 %

market:
  mechanism: posted     # posted | congestion | auction
  prices: {1: 0.1, 2: 0.2, 3: 0.4, 4: 0.7, 5: 1.0}    # credits per Mbit/s per hour

events:
  - {at: 30 min, fail: [A, B]}
  - {at: 40 min, restore: [A, B]}
  # - {at: 45 min, link: [A, C], set: {loss: 3 %}}
  # - {at: 50 min, crash: monitor/A}

# `run` and `test` exit with status 1 if one of these does not hold.
expect:
  - served_share >= 0.98
  - {at: 35 min, customer: studio, path: [A, C, B]}
