# One shot under a free surface, heard by four receivers. Their traces go to traces.npy.
source: seismic.kw
precision: f32
grid:
  size: [192, 128, 64]
  ghost: 4
  edge: {x: zero, z: zero, y-: zero, y+: mirror-odd}
fields:
  u: {levels: 3}
  k2: {}
arrays:
  traces: {shape: [400, 4]}
constants: {frequency: 0.025, samples: 400, receivers: 4}
setup: [layers]
step:
  - propagate
  - {kernel: shoot, cells: [[96, 108, 32]]}
  - {kernel: listen, cells: [[106, 108, 32], [116, 108, 32], [126, 108, 32], [96, 98, 32]]}
steps: 400
output: {fields: [u], arrays: [traces], formats: [npy, png]}
settings: {flush_denormals: yes}
