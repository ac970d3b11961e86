# The lid-driven cavity, with a solve for the pressure in each step.
source: projection.kw
precision: f64
constants:
  n: 64
  reynolds: 100
  h: 1 / n
  viscosity: 1 / reynolds
  dt: min(0.2 * h * h / viscosity, 1.5 * viscosity)
grid: {size: [n, n], ghost: 1, edge: zero}
fields:
  u: {edge: {y: mirror-odd}}
  v: {edge: {x: mirror-odd}}
  p: {edge: mirror}
  free_u: {}
  free_v: {}
  divergence: {}
step:
  - predict
  - diverge
  - {solve: p, operator: laplace, rhs: divergence, tolerance: 1e-6}
  - project
steps: ceil(15 / dt)
output: {fields: [u, v, p], formats: [npy, png]}
