version: 1
lattice: D2Q9
units: {cell: 0.01, density: 1000, step: 0.01}
size: [0.12, 0.08]
viscosity: 5e-4
collision: cumulant
heat: {diffusivity: 5e-4, buoyancy: [0, 0.01], initial: 20}
faces:
  x-: {inlet: [0.03, 0], temperature: 21}
  x+: {pressure: 0}
  y-: slip
  y+: {far_field: [0.03, 0]}
obstacles: [{name: pin, cylinder: {centre: [0.05, 0.04], radius: 0.016}, temperature: 22}]
ramp: 0.1
time: 0.4
average: {from: 0.1}
log: {every: 0.05}
checkpoint: {every: 0.2}
output: {formats: [npy]}
