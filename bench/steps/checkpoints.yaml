# The wave of step-acoustic as a job. For the cost of checkpoints, compare the wall clock of
#     kernwise run bench/steps/checkpoints.yaml --fresh
#     kernwise run bench/steps/checkpoints.yaml --fresh --checkpoint 1000
source: checkpoints.kw
constants: {n: 512}
grid: {size: [n, n, n], ghost: 1, edge: zero}
fields: {u: {levels: 3}, speed: {}}
setup: [model]
step: [acoustic]
steps: 4000
output: {fields: [], formats: [npy]}
