# Vortex shedding behind a cylinder at Re 100: case 2D-2 of Schäfer and Turek, at 20 cells across.
lattice: D2Q9
size: [440, 82]
reynolds: 100
faces:
  x-: {inlet: [0.075, 0], profile: parabolic}
  x+: outlet
  y-: wall
  y+: wall
obstacles:
  - {name: cylinder, cylinder: {centre: [40, 40], radius: 10}}
probes: [[80, 40]]
steps: 50000
log: {every: 20}
output: {every: 2000, formats: [png, vti]}
checkpoint: {every: 10000}
