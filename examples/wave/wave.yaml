# Three pulses spread through a periodic cube.
source: wave.kw
precision: f32
grid:
  size: [256, 256, 256]
  ghost: 1
  edge: periodic
fields:
  u: {levels: 3}
constants: {k2: 0.25}
setup: [pulse]
step: [wave]
steps: 200
output: {fields: [u], formats: [npy, png]}
# Ahead of each front the values fade through the denormal range, where CPUs are slow.
settings: {flush_denormals: yes}
