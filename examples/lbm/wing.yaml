# A swept wing from an STL file in millimetres, in air at 30 m/s. Its chord has Re 1e6.
lattice: D3Q19
units: {cell: 0.02, density: 1.2}
size: [4.0, 1.6, 2.4]
viscosity: 1.5e-5
reference: {length: 0.5, area: 0.48}
faces:
  x-: {inlet: [30, 0, 0]}
  x+: outlet
  y-: slip
  y+: slip
  z-: slip
  z+: slip
obstacles:
  - {name: wing, stl: wing.stl, rotate: [0, 0, -12], scale: 0.001, offset: [1.0, 0.8, 1.2]}
time: 0.5
average: {from: 0.3}
output: {formats: [png, vti], slice: {axis: z, at: 1.4}}
