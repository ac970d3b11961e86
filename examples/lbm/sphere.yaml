# The turbulent wake of a sphere at Re 3700, for a GPU.
lattice: D3Q19
precision: f16
size: [512, 192, 192]
reynolds: 3700
faces: {x-: {inlet: [0.08, 0, 0]}, x+: outlet, y-: slip, y+: slip, z-: slip, z+: slip}
initial: {velocity: [0.08, 0, 0]}
obstacles:
  - {name: sphere, sphere: {centre: [128, 96.3, 96.1], radius: 20}}
steps: 20000
output: {every: 5000, formats: [png]}
