# A scenario of ablation.yaml: 30 variable-rate contracts, beside constant-rate ones that vary by seed.
# The matrix is generated, by: payrequire traffic generate abilene --model gravity --set routers=6
#   --noise dataset_3 --duration 4d --step 15min --total 40Gbit/s --start 2024-03-12 --out aggregates.csv.gz
start: 2024-03-15T00:00:00Z
duration: 1 d
step: 15 min
control: {monitor_interval: 5 min}
topology: abilene
customers:
  - {matrix: aggregates.csv.gz, grade: 4}
  - {generate: 20, rate: 400 Mbit/s, stay: 10 h}
