version: 1
source: spread.kw
precision: f64
grid:
  size: [12, 3]
  ghost: [2, 1]
  edge: {x: periodic, y: clamp}
  order: soa
fields:
  u: {levels: 2}
arrays:
  rows: [1, 2, 4]
constants: {reach: 2, gain: 3}
defines: {SHARE: 0.5}
settings: {memory_limit: 1e5}
setup:
  - {kernel: mark, with: {heights: rows}}
step: [spread]
steps: 2
output: {fields: [u], formats: [npy]}
