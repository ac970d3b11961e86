# A pulse of light leaves a box through absorbing layers, past a probe. With `layer: 0` it stays.
source: fdtd.kw
precision: f64
grid: {size: [120, 80], ghost: 1, edge: zero}
fields: [ez, ezx, hx, hy]
arrays: {trace: 600}
constants: {layer: 10, dt: 0.5, samples: 600}
step:
  - magnetic
  - {kernel: electric, box: [[1, 120], [1, 80]]}     # ez stays 0 on the walls
  - {kernel: drive, cells: [[40, 30]]}
  - {kernel: listen, cells: [[90, 55]]}
  - {kernel: measure, every: 100}
steps: 600
output: {fields: [ez], arrays: [trace], formats: [npy, png]}
