# Sod's shock tube, by fifth-order WENO and third-order Runge-Kutta. Each step is as long as the
# fastest wave allows, and the last one ends at t = 0.2. The components are density, momentum and energy.
source: sod.kw
precision: f64
constants: {n: 400, gamma: 1.4, courant: 0.5, end: 0.2, t: 0}
grid:
  size: [n]
  ghost: 3
  spacing: 1 / n
  origin: dx / 2
  edge: {x-: {value: [1, 0, 1 / (gamma - 1)]}, x+: clamp}   # inflow and outflow
fields:
  u: {levels: 2, components: 3}
  u1: {components: 3}
  u2: {components: 3}
setup: [diaphragm]
step:
  - survey
  - let: {dt: 'min(courant * dx / speed, end - t)', t: t + dt}
  - {kernel: stage, with: {next: u1, now: u_p, blend: 0}}
  - {kernel: stage, with: {next: u2, now: u1, blend: 3 / 4}}
  - {kernel: stage, with: {next: u, now: u2, blend: 1 / 3}}
until: t >= end
output: {fields: [u], formats: [npy, png]}
