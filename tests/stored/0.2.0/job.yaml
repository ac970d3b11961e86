version: 1
source: rod.kw
precision: f64
constants: {n: 6, rate: 1 / 4, t: 0}
grid: {size: [n], ghost: 1, spacing: 2.0, origin: 1, edge: {x-: {value: 1}, x+: {gradient: 0.5}}}
fields: {u: {levels: 2}, p: {edge: zero}}
arrays: {pulses: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
points: {source: [[4]]}
step:
  - diffuse
  - {inject: pulses, at: source, into: u}
  - {sample: u, at: [[6.5]], into: trace}
  - let: {t: t + rate}
finish: [{solve: p, operator: bend, rhs: u, tolerance: 1e-12}]
until: t >= 2
steps: 10
checkpoint: {every: 3}
output: {fields: [u, p], formats: [npy]}
